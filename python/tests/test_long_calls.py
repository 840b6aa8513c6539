"""A long call lets other threads run, and obeys Ctrl-C."""

import _thread
import logging
import signal
import threading

import pytest

import denumerant as dn


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell's background job starts with the signal ignored, and Python leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "call",
    [
        lambda **options: dn.count(10**10, range(1, 100), method="table", **options),
        lambda **options: dn.counts([10**10], range(1, 100), method="table", **options),
        lambda **options: dn.sample(3000, range(1, 3000), draws=10**7, **options),
    ],
)
def test_another_thread_can_interrupt(call, threads):
    # Each call would take minutes, and the timer can only fire if the call lets go of the lock.
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        call(threads=threads, max_seconds=None, max_memory=None)
    assert dn.count(20) == 4


def test_advice_is_logged(monkeypatch):
    def stop(record):
        raise InterruptedError(record.getMessage())

    monkeypatch.setattr(logging.getLogger("denumerant"), "filters", [stop])
    with pytest.raises(InterruptedError, match="raise max_memory="):
        dn.counts(range(10**7, 10**7 + 2001), range(1, 401), max_memory="6MiB", threads=1)
