// Linked into a probed solution. Before any of its code runs, this becomes a server that forks once for each run.
// The messages and the trace's bits are described in ../server.py and ../trace.py.
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "settings.h"  // SITES, INPUT_FILE, OUTPUT_FILE, OUTPUT_IS_NAMED

unsigned char jp_live[SITES + 1];
long long jp_steps;

namespace {

enum Bit { OPAQUE = 8, HELD, FAILED, BELOW, EQUAL, ABOVE, JUST_BELOW, JUST_ABOVE, HELD_TIMES, FAILED_TIMES = 24, SIZE = 32 };
enum Status { ENDED, CRASHED, STOPPED };
const int TRACED = -1, SAME = -1;
const int QUICK_MICROS = 5000;
const int PASSES[] = {1, 2, 5, 20, 100, -1, -3, -12};
const long long BILLION = 1000000000;

struct Record {
    uint64_t bits;
    int64_t left, right;
    uint64_t held, failed;
    int size;
};
// A child leaves these for the server.
struct Shared {
    long long steps;
    Record records[SITES + 1];
}* shared;
Record* records;
int input_writer, input_reader, output_file, nowhere;
int variant = -1;
bool executed;
int moment;
long long chances;

// Asked wherever the mutant would differ from the solution. With a moment, it does so only at that one chance.
bool errs() { return !moment || ++chances == moment; }

template <class T>
T either(T right, T wrong) { return wrong != right && errs() ? wrong : right; }

int half_length(double number) {
    uint64_t magnitude = fabs(number) < 1e19 ? static_cast<uint64_t>(fabs(number)) : UINT64_MAX;
    return magnitude ? (63 - __builtin_clzll(magnitude)) / 2 : 0;
}

int times_bucket(uint64_t times) { return times < 4 ? times : times < 16 ? 4 : times < 256 ? 5 : times < 65536 ? 6 : 7; }

bool note_outcome(Record& record, bool outcome) {
    record.bits |= 1ull << (outcome ? HELD : FAILED);
    ++(outcome ? record.held : record.failed);
    return outcome;
}

void note_order(Record& record, double gap, int64_t left, int64_t right, int order) {
    record.bits |= 1ull << (EQUAL + order);
    if (gap == 1) record.bits |= 1ull << (order < 0 ? JUST_BELOW : JUST_ABOVE);
    int nearness = 31 - half_length(gap);
    if (nearness > record.size) record.size = nearness;
    record.left = left, record.right = right;
}

void note_value(Record& record, double value, unsigned changed) {
    record.bits |= changed | 1ull << (EQUAL + (value > 0) - (value < 0));
    int size = half_length(value);
    if (size > record.size) record.size = size;
    ++record.held;
}

bool holds(int relation, int order) {
    const unsigned char orders[] = {1, 3, 4, 6, 2, 5};
    return orders[relation] >> (order + 1) & 1;
}

template <class T>
T capped(T value) { return value > BILLION ? BILLION : value < -BILLION ? -BILLION : value; }

struct Buffer {
    char* data = nullptr;
    size_t size = 0;
    char* grow(size_t more) {
        data = static_cast<char*>(realloc(data, (size += more) + 1));
        return data + size - more;
    }
    template <class T>
    void add(T value) { memcpy(grow(sizeof value), &value, sizeof value); }
};

template <class Transfer>
void transfer(Transfer move, int file, char* data, size_t size) {
    for (ssize_t moved; size; data += moved, size -= moved)
        if ((moved = move(file, data, size)) <= 0) _exit(0);
}

size_t read_length() {
    size_t length = 0;
    for (char digit; transfer(read, 0, &digit, 1), digit != '\n';) length = length * 10 + digit - '0';
    return length;
}

// The files stay open, and the output is written over, since opening and truncating would cost more than many runs.
void rewind_files() {
    if (OUTPUT_IS_NAMED) {
        close(output_file);
        unlink(OUTPUT_FILE);
        output_file = open(OUTPUT_FILE, O_RDWR | O_CREAT, 0600);
    }
    lseek(input_reader, 0, SEEK_SET);
    lseek(output_file, 0, SEEK_SET);
}

void become_run(int mutant, int milliseconds, size_t output_cap) {
    dup2(input_reader, 0);
    dup2(output_file, 1);
    dup2(nowhere, 2);
    if (mutant == TRACED) memset(jp_live, 1, SITES);
    if (mutant >= 0) jp_live[mutant / 8] = 1, variant = mutant % 8;
    rlimit cap{output_cap, output_cap};
    setrlimit(RLIMIT_FSIZE, &cap);
    itimerval timer{{0, 0}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

__attribute__((destructor)) void leave_steps() {
    if (jp_steps) shared->steps = jp_steps;
}

// Appends the run's record to the reply, and returns the microseconds that it took.
int finish_run(pid_t child, const char* expected, size_t expected_size, Buffer& reply) {
    int status;
    rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
    int micros = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    int32_t size = status ? 0 : lseek(output_file, 0, OUTPUT_IS_NAMED ? SEEK_END : SEEK_CUR);
    reply.add<int32_t>(!status ? ENDED : WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF ? STOPPED : CRASHED);
    reply.add<int32_t>(micros);
    size_t size_at = reply.size;
    reply.add(size);
    reply.add<int64_t>(shared->steps);
    lseek(output_file, 0, SEEK_SET);
    char* output = reply.grow(size);
    transfer(read, output_file, output, size);
    if (size_t(size) == expected_size && !memcmp(output, expected, size)) {
        reply.size -= size;
        memcpy(reply.data + size_at, &SAME, sizeof SAME);
    }
    return micros;
}

int32_t take_integer(char*& position) {
    int32_t value;
    memcpy(&value, position, sizeof value);
    position += sizeof value;
    return value;
}

void add_trace(Buffer& reply) {
    for (Record* record = records; record < records + SITES; ++record) {
        uint64_t derived = 1ull << (HELD_TIMES + times_bucket(record->held)) |
                           1ull << (FAILED_TIMES + times_bucket(record->failed)) | 1ull << (SIZE + record->size);
        reply.add<uint64_t>(record->bits ? record->bits | derived : 0);
    }
    for (Record* record = records; record < records + SITES; ++record) reply.add(record->left), reply.add(record->right);
    for (Record* record = records; record < records + SITES; ++record)
        reply.add<uint32_t>(record->held), reply.add<uint32_t>(record->failed);
}

// Linux often starts a child on another core, where it waits behind another server while its parent's core is idle.
// That costs more than a quick run. So a server that has made one stays on its core for the next of the same request.
void stay_on_this_core(bool wanted) {
#ifdef __linux__
    static bool stays;
    static cpu_set_t allowed;
    if (wanted == stays) return;
    if (stays) {
        sched_setaffinity(0, sizeof allowed, &allowed);
        stays = false;
        return;
    }
    int core = sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof allowed, &allowed)) return;
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(core, &only);
    stays = !sched_setaffinity(0, sizeof only, &only);
#endif
}

// Returns only in a child, which goes on to the solution's own start.
__attribute__((constructor(101))) void serve() {
    shared = static_cast<Shared*>(mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0));
    records = shared->records;
    input_writer = open(INPUT_FILE, O_WRONLY | O_CREAT, 0600);
    input_reader = open(INPUT_FILE, O_RDONLY);
    output_file = open(OUTPUT_FILE, O_RDWR | O_CREAT, 0600);
    nowhere = open("/dev/null", O_WRONLY);
    // Otherwise each run makes these buffers itself. That takes an fstat, for which a stranger waits on the broker.
    setvbuf(stdin, nullptr, _IOFBF, 0);
    setvbuf(stdout, nullptr, _IOFBF, 0);
    for (;;) {
        Buffer request, reply;
        size_t length = read_length();
        transfer(read, 0, request.grow(length), length);
        char *next = request.data, *expected = nullptr;
        int count = take_integer(next), milliseconds = take_integer(next), budget = take_integer(next);
        int output_cap = take_integer(next), expected_size = 0;
        take_integer(next);  // Steps are always counted.
        long long spent = 0;
        for (int index = 0; index < count && spent <= budget * 1000ll; ++index) {
            int mutant = take_integer(next);
            moment = take_integer(next);
            int input_size = take_integer(next), size = take_integer(next);
            if (input_size != SAME) {
                lseek(input_writer, 0, SEEK_SET);
                transfer(write, input_writer, next, input_size);
                if (ftruncate(input_writer, input_size)) _exit(1);
                expected = next + input_size, expected_size = size;
                next = expected + size;
            }
            rewind_files();
            memset(shared, 0, mutant == TRACED ? sizeof(Shared) : sizeof shared->steps);
            pid_t child = fork();
            if (!child) return become_run(mutant, milliseconds, output_cap);
            int micros = finish_run(child, expected, expected_size, reply);
            spent += micros;
            if (mutant == TRACED) add_trace(reply);
            stay_on_this_core(micros < QUICK_MICROS && index + 1 < count);
        }
        stay_on_this_core(false);
        char header[24];
        transfer(write, 1, header, snprintf(header, sizeof header, "%zu\n", reply.size));
        transfer(write, 1, reply.data, reply.size);
        free(request.data), free(reply.data);
    }
}

}  // namespace

bool jp_ordered(int site, int relation, double gap, long long left, long long right, int order) {
    if (variant >= 0) return either(holds(relation, order), holds(variant, order));
    Record& record = records[site];
    for (int other = 0; other < 6; ++other) record.bits |= (holds(other, order) != holds(relation, order)) << other;
    note_order(record, fabs(gap), left, right, order);
    return note_outcome(record, holds(relation, order));
}

bool jp_decided(int site, bool outcome, bool is_number, long long number) {
    if (variant >= 0) return variant < 2 ? either(outcome, variant == 1) : outcome;
    Record& record = records[site];
    record.bits |= 1 << !outcome;
    if (is_number) note_order(record, fabs(double(number)), number, 0, (number > 0) - (number < 0));
    return note_outcome(record, outcome);
}

long long jp_integer(int site, long long value, bool wide) {
    unsigned long long bits = value;
    long long changed[] = {static_cast<long long>(bits + 1), static_cast<long long>(bits - 1),
                           wide ? static_cast<int>(value) : value, static_cast<long long>(double(value)), value, value / 1024, 0,
                           capped(value)};
    if (variant >= 0) return either(value, changed[variant]);
    unsigned differs = 0;
    for (int other = 0; other < 8; ++other) differs |= (changed[other] != value) << other;
    note_value(records[site], value, differs);
    return value;
}

long double jp_real(int site, long double value) {
    long double changed[] = {value + 1, value - 1, value, double(value), float(value), value / 1024, 0, capped(value)};
    if (variant >= 0) return either(value, changed[variant]);
    unsigned differs = 0;
    for (int other = 0; other < 8; ++other) differs |= (changed[other] != value) << other;
    note_value(records[site], value, differs);
    return value;
}

bool jp_executes(int site) {
    if (variant >= 0) return either(true, variant == 1 && !executed && (executed = true));
    records[site].bits |= records[site].held ? 3 : 1;
    return note_outcome(records[site], true);
}

bool jp_picks(int site, int asked) {
    if (variant < 0) records[site].bits |= 255;
    return variant == asked && errs();
}

int jp_passes_kept() { return variant >= 0 && errs() ? PASSES[variant] : 0; }

void jp_passed(int site, long long passes) {
    for (int other = 0; other < 8; ++other) records[site].bits |= (passes > abs(PASSES[other])) << other;
    note_outcome(records[site], true);
}

void jp_opaque(int site) { records[site].bits |= 1ull << OPAQUE; }
