from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.testing.v1 import AppTest

from paretoscope.ui.shell import streamlit_internals


def page_with_a_drop_zone():
    import streamlit as st
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    from paretoscope.ui.shell import session
    from paretoscope.ui.shell.uploads import drop_zone

    session.begin_run("page")
    drop_zone("upload", "Upload", lambda file: st.session_state.update(taken=file))
    context = get_script_run_ctx()
    st.session_state["held"] = len(context.uploaded_file_mgr.file_storage[context.session_id])


def test_the_server_lets_go_of_a_file_once_the_page_has_it():
    hint = "Streamlit keeps uploads in another way now. Update ui/shell/streamlit_internals.py."
    app = AppTest.from_function(page_with_a_drop_zone, default_timeout=60).run()
    assert not app.exception, hint
    app.file_uploader[0].upload("t.csv", b"a,b").run()
    assert not app.exception, hint
    assert app.session_state["taken"].content == b"a,b"
    assert app.session_state["held"] == 0, hint


def test_a_download_outlasts_other_runs_for_a_while_and_then_goes(monkeypatch):
    storage = MemoryMediaFileStorage("/media")
    files = MediaFileManager(storage)
    streamlit_internals.keep_downloads()
    files.execute_deferred(files.add_deferred(lambda: b"a,b", "text/csv", "button", "t.csv"))
    for seconds, n_files in ((0, 1), (5, 1), (60, 0)):
        monkeypatch.setattr(streamlit_internals, "monotonic", lambda now=seconds: now)
        for _ in range(3):
            files.remove_orphaned_files()
        assert len(storage._files_by_id) == n_files
