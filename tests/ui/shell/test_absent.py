from paretoscope.ui.shell import absent, streamlit_internals


def test_the_oldest_absent_sessions_end_once_they_hold_too_much(monkeypatch):
    closed, connected = [], {"lecturer", "last"}
    monkeypatch.setattr(absent, "_uploaded", {})
    monkeypatch.setattr(streamlit_internals, "close", closed.append)
    monkeypatch.setattr(streamlit_internals, "is_connected", connected.__contains__)
    for session in ("lecturer", "first", "second", "third", "fourth", "last"):
        monkeypatch.setattr(streamlit_internals, "session_id", lambda session=session: session)
        absent.note_upload(absent.MAX_BYTES // 2)
    assert closed == ["first", "second"]
