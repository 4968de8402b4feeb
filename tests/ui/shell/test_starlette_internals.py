import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser

from paretoscope.ui.shell.starlette_internals import keep_uploads_in_memory


def test_a_large_upload_stays_in_memory():
    keep_uploads_in_memory()

    async def body():
        yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="t.csv"\r\n\r\n'
        yield b"1" * 3_000_000 + b"\r\n--b--\r\n"

    headers = Headers({"Content-Type": "multipart/form-data; boundary=b"})
    with ThreadPoolExecutor() as pool:  # The browser tests' driver keeps a loop on this thread.
        upload = pool.submit(asyncio.run, MultiPartParser(headers, body()).parse()).result()["f"]
    assert upload.size == 3_000_000
    assert upload.file.name is None, (
        "Starlette wrote an upload to disk: it no longer heeds MultiPartParser.spool_max_size. "
        "Update ui/shell/starlette_internals.py."
    )
