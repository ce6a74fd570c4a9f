#pragma once

// You implement this.
int find_peak(int n);

// The grader implements this.
long long height(int i);
