"""sarif_limits.py SCHEMA VERDICT SARIF...: judges SARIF files by the schema, the validator and GitHub's limits."""

import gzip
import json
import sys
from pathlib import Path
from urllib.parse import unquote

import jsonschema

schema, verdict, *reports = (Path(argument) for argument in sys.argv[1:])

for report in reports:
    log = json.loads(report.read_bytes())
    jsonschema.Draft4Validator(json.loads(schema.read_bytes())).validate(log)
    (run,) = log["runs"]
    zipped = len(gzip.compress(report.read_bytes(), compresslevel=6))
    assert zipped <= 10_000_000
    assert 0 < len(run["results"]) <= 25_000
    for result in run["results"]:
        threads = [thread for flow in result.get("codeFlows", []) for thread in flow["threadFlows"]]
        assert sum(len(thread["locations"]) for thread in threads) <= 1_000
        assert len(result["message"]["text"]) <= 2_048
        assert Path(unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])).is_file()
    print(f"{report}: {len(run['results'])} results, {zipped} bytes gzipped")

# The validator exits with 0 whatever it finds.
(validation,) = json.loads(verdict.read_bytes())["runs"]
assert validation["invocations"][0]["executionSuccessful"]
errors = [result for result in validation["results"] if result.get("level") == "error"]
assert not errors, errors[:3]
print("validator: no errors; warnings from", sorted({result["ruleId"] for result in validation["results"]}))
