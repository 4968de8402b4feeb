import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser


def test_a_large_upload_stays_in_memory():
    import_module("paretoscope.ui.shell.drop_zone")

    async def body():
        yield b'--b\r\nContent-Disposition: form-data; name="f"; filename="t.csv"\r\n\r\n'
        yield b"1" * 3_000_000 + b"\r\n--b--\r\n"

    headers = Headers({"Content-Type": "multipart/form-data; boundary=b"})
    with ThreadPoolExecutor() as pool:  # The browser tests' driver keeps a loop on this thread.
        upload = pool.submit(asyncio.run, MultiPartParser(headers, body()).parse()).result()["f"]
    assert (upload.size, upload.file.name) == (3_000_000, None)
