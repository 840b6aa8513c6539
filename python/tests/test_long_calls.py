"""A long call lets other threads run, and obeys Ctrl-C."""

import _thread
import itertools
import logging
import os
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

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


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_other_threads_run_while_a_file_is_read(tmp_path):
    pipe = tmp_path / "moves"
    os.mkfifo(pipe)
    # The writer needs the lock after the call has begun to wait for it.
    threading.Timer(0.05, pipe.write_text, ["3\n5\n10\n"]).start()
    assert dn.count(20, moves_file=pipe) == 4


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_ctrl_c_ends_the_wait_for_a_file(tmp_path):
    pipe, is_over = tmp_path / "moves", threading.Event()
    os.mkfifo(pipe)

    def keep_waiting():
        with pipe.open("w"):
            # A signal that comes before the read begins is only heard with the next one.
            while not is_over.wait(0.1):
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    def interrupt_once(*_):
        if not is_over.is_set():
            is_over.set()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt_once)
    writer = threading.Thread(target=keep_waiting)
    writer.start()
    with pytest.raises(KeyboardInterrupt):
        dn.count(20, moves_file=pipe)
    writer.join()


def test_threads_share_an_iterator():
    ways = dn.mixes(3000, limit=5000)
    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(list, [ways] * 4))
    assert Counter(itertools.chain(*shares)) == Counter(dn.mixes(3000, limit=5000))
