from PySide6.QtWidgets import QWidget

from acw_desk.gui.design.editor import Editor


class ForcesPanel(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
