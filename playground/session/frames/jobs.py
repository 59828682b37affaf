"""One visitor's slow work. Each job has a thread, and is cancelled once no frame asks for it."""

import contextvars
import threading
from collections.abc import Callable, Iterator
from typing import Any

from playground.deadline import Cancelled, pacer
from playground.session.frames.scheduler import BackgroundSlot
from playground.ui.context import AsyncResult, Value, ViewContext

# How long a frame waits for a job that it has started. Most are done by then.
LIVE_SECONDS = 0.4
LATER_SECONDS = 0.02


class Job:
    def __init__(
        self, inputs: object, steps: Callable[[], Iterator[Any]], wake: Callable[[], None]
    ) -> None:
        self.inputs = inputs
        self.value: Any = None
        self.error: Exception | None = None
        self.done = threading.Event()
        self.is_awaited = True  # by the frame that started it, which then needs no waking
        self.slot, self._wake = BackgroundSlot(), wake
        run = contextvars.copy_context().run
        threading.Thread(target=run, args=(self._run, steps), daemon=True).start()

    def _run(self, steps: Callable[[], Iterator[Any]]) -> None:
        pacer.set(self._checkpoint)
        try:
            for value in steps():
                self.value = value
                self._report()
                self._checkpoint()
        except Cancelled:
            return
        except Exception as error:  # raised again in the frame that asks for the value
            self.error = error
        finally:
            self.slot.stop()
        self.done.set()
        self._report()

    def _checkpoint(self) -> float:
        waited = self.slot.wait()
        if self.slot.is_stopped:
            raise Cancelled
        return waited

    def _report(self) -> None:
        if not self.is_awaited:
            self._wake()


class Jobs(ViewContext):
    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._jobs: dict[str, Job] = {}
        self._things: dict[str, Any] = {}  # what is kept or held, and each job's newest value
        self._asked: set[str] = set()
        self.is_busy = False  # this frame is waiting for something

    def begin(self, in_gesture: bool) -> None:
        self.in_gesture, self.is_busy, self._asked = in_gesture, False, set()

    def sweep(self) -> None:
        """Forget what has not been asked for since `begin`."""
        for name in self._jobs.keys() - self._asked:
            self._jobs.pop(name).slot.stop()
        self._things = {name: kept for name, kept in self._things.items() if name in self._asked}

    def kept(self, name: str, make: Callable[[], Value]) -> Value:
        self._asked.add(name)
        if name not in self._things:
            self._things[name] = make()
        return self._things[name]

    def held(self, name: str, value: Value) -> Value:
        if not self.in_gesture:
            self._things[name] = value
        return self.kept(name, lambda: value)

    def stepwise(
        self, name: str, inputs: object, steps: Callable[[], Iterator[Value]], live: bool = False
    ) -> AsyncResult[Value]:
        self._asked.add(name)
        if name in self._jobs and self._jobs[name].inputs != inputs:
            self._jobs.pop(name).slot.stop()
        if name not in self._jobs:
            if self.in_gesture and not live:
                return AsyncResult(self._things.get(name), is_current=False, is_done=False)
            job = self._jobs[name] = Job(inputs, steps, self._wake)
            job.done.wait(LIVE_SECONDS if live else LATER_SECONDS)
            job.is_awaited = False
        job = self._jobs[name]
        is_done, value = job.done.is_set(), job.value
        if is_done and job.error:
            raise job.error.with_traceback(None)
        self.is_busy |= not is_done
        if is_current := is_done or value is not None:
            self._things[name] = value
        return AsyncResult(self._things.get(name), is_current, is_done)
