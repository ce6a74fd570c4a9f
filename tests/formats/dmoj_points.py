"""Run by DMOJ's Python: its command line, which also prints what the judge would send the site about each case."""

import json
import sys

from dmoj import cli


def report_batch(manager):
    manager.batch += 1


def report_case(manager, position, result):
    print("CASE", json.dumps({"batch": manager.batch, "codes": result.readable_codes(), "points": result.points}))


def start_again(manager, *_):
    manager.batch = 0


cli.LocalPacketManager.begin_grading_packet = start_again
cli.LocalPacketManager.batch_begin_packet = report_batch
cli.LocalPacketManager.test_case_status_packet = report_case
sys.exit(cli.main())
