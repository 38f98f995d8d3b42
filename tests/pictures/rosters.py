"""The pictures of docs/import-rosters.md."""

from PySide6.QtTest import QTest

from tests.pictures import IMAGES
from tests.support.user import User

ROSTER = """The fight at the ford
Side;Corps;Division;Brigade;Branch;Men;Guns;Quality;Notes
CSA;Ransome;Pembroke;Calloway;Inf.;1,620;;Veteran;
;;;Fontaine;Inf.;1,480;;Average;
;;;Gaines;Arty;310;16;;two batteries
;;Tolliver;Rudd;Inf.;l,750;;Raw;
;;;Sayre;Cav.;1,900;;Crack;
Total;;;;;7,060;16;;
USA;Thorne;Whitlock;Alden;Inf.;1,540;;Veteran;
;;;Brandt;Inf.;1,210;;Green;
;;;Corliss;Arty;280;12;;
"""


def take(folder):
    path = folder / "ford.csv"
    path.write_text(ROSTER, encoding="utf-8")
    user = User()
    user.menu("File", "Import", "Order of battle…")
    user.name_file(path)
    dialog = user.front
    dialog.resize(1100, 640)
    for name, typed in (("fault", "1,750"), ("preview", None)):
        while dialog.background.busy:
            QTest.qWait(50)
        QTest.qWait(100)
        dialog.grab().save(str(IMAGES / f"import-rosters-{name}.png"))
        if typed:
            user.enter(typed)
    user.leave()
