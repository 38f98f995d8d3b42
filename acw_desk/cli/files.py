"""`list`, `check` and `schema`."""

import json
from argparse import Namespace

from acw_desk.cli.reply import Reply
from acw_desk.model.base import counted
from acw_desk.model.scenario import Scenario
from acw_desk.storage.files import bundled, locate, open_file


def list_bundled(_: Namespace) -> Reply:
    opened = {name: open_file(path) for name, path in bundled().items()}
    rows = [{"name": name, "title": each.scenario.title, "rules": each.scenario.rules} for name, each in opened.items()]
    width = max(map(len, opened), default=0)
    lines = [f"{name:{width}}  {each.scenario.title} ({each.rules.declared.title})" for name, each in opened.items()]
    return Reply({"scenarios": rows}, "\n".join(lines))


def check(args: Namespace) -> Reply:
    opened = open_file(locate(args.file))
    problems = opened.problems()
    heading = (
        f"{opened.scenario.title} opens, with {counted(len(problems), 'problem') + ':' if problems else 'no problems.'}"
    )
    return Reply({"problems": problems}, "\n".join([heading, *(f"  {problem}" for problem in problems)]))


def schema(_: Namespace) -> Reply:
    data = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Scenario.model_json_schema()}
    return Reply(data, json.dumps(data, indent=2))
