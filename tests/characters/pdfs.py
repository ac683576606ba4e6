import io
import subprocess

from pypdf import PdfReader


class Pdf:
    """A PDF as its readers see it."""

    def __init__(self, content):
        self.content = content
        self.reader = PdfReader(io.BytesIO(content))
        self.pages = [
            " ".join(page.split()) for page in self.poppler("pdftotext", "-layout", "-", "-").split("\f")[:-1]
        ]
        self.text = " ".join(self.pages)
        self.attachments = {name: files[0] for name, files in self.reader.attachments.items()}

    def poppler(self, *command):
        return subprocess.run(command, input=self.content, capture_output=True, check=True).stdout.decode()

    @property
    def everything(self):
        return f"{self.text} {self.reader.metadata} {[file.decode() for file in self.attachments.values()]}"

    @property
    def size(self):
        box = self.reader.pages[0].mediabox
        return round(box.width), round(box.height)
