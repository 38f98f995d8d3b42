"""`report`."""

from argparse import Namespace
from pathlib import Path

from acw_desk.cli.reply import CommandReply
from acw_desk.exchange.report import pictures_folder, save_report
from acw_desk.model.base import BadInput, counted
from acw_desk.render.headless import ensure_application
from acw_desk.storage.files import GAME_SUFFIX, locate, open_file


def report(args: Namespace) -> CommandReply:
    game, path = open_file(locate(args.file)).game, Path(args.output)
    if game is None:
        raise BadInput(f"{args.file} is a scenario, not a game. Play it, and report on the saved {GAME_SUFFIX} file.")
    ensure_application()
    pages = save_report(game, path, args.paper, args.side)
    size = counted(pages, "page") if path.suffix.lower() == ".pdf" else f"its pictures are in {pictures_folder(path)}"
    return CommandReply({"output": str(path), "pages": pages}, f"Wrote {path}: {size}.")
