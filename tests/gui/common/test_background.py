import gc
import threading

from PySide6.QtCore import QObject

from acw_desk.gui.common.background import BackgroundWorker


def test_garbage_is_collected_on_the_windows_thread_while_another_works(qtbot):
    collectors, done = set(), []

    class Cycle:
        def __init__(self):
            self.itself = self

        def __del__(self):
            collectors.add(threading.current_thread())

    def litter(_):
        while not collectors:
            Cycle()

    gc.enable()
    BackgroundWorker(owner := QObject()).run(litter, done.append)
    qtbot.waitUntil(lambda: bool(done), timeout=30_000)
    assert collectors == {threading.main_thread()}
    owner.deleteLater()
