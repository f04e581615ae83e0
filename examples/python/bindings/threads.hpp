/// Long calls beside Python's threads: they release the GIL, stop at Ctrl-C, and end before the interpreter
/// does.
#pragma once

#include <kernbound/numeric/interruption.hpp>

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace bindings {

namespace nb = nanobind;

/// Python kills a daemon thread that asks for the GIL during its exit, which aborts the process if the thread
/// is in C++. So each call that gives up the GIL, or runs Python, is counted, and the exit first asks them to
/// stop, and waits. All of this is used with the GIL.
class call_in_flight {
public:
    call_in_flight() {
        check();
        ++calls;
    }
    call_in_flight(const call_in_flight&) = delete;
    call_in_flight& operator=(const call_in_flight&) = delete;
    ~call_in_flight() { --calls; }

    static void check() {
        if (exiting != std::thread::id() && exiting != std::this_thread::get_id()) {
            PyErr_SetNone(PyExc_SystemExit);
            throw nb::python_error();
        }
        if (PyErr_CheckSignals() != 0) {
            throw nb::python_error();
        }
    }

    /// For atexit. A callback or a learner's fit may take long, or never return, so it waits a minute at
    /// most.
    static void end_all() {
        exiting = std::this_thread::get_id();
        for (int waited = 0; calls > 0 && waited < 6000 && PyErr_CheckSignals() == 0; ++waited) {
            const nb::gil_scoped_release released;
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        PyErr_Clear();
    }

    /// A forked child has none of the other threads.
    static void forget_all() { calls = 0; }

private:
    static inline int calls = 0;
    static inline std::thread::id exiting;
};

/// For work that has released the GIL. Now and then it takes it, stops at Ctrl-C, and calls `shown` unless
/// that is None.
class ticker {
public:
    explicit ticker(nb::handle shown = {}) : shown_(shown) {}

    void operator()(double done = 0) const {
        if (const auto now = std::chrono::steady_clock::now(); now >= next_) {
            next_ = now + std::chrono::milliseconds(50);
            const nb::gil_scoped_acquire gil;
            call_in_flight::check();
            if (shown_.is_valid() && !shown_.is_none()) {
                shown_(done);
            }
        }
    }

private:
    nb::handle shown_;
    mutable std::chrono::steady_clock::time_point next_;
};

struct gil_released {
    call_in_flight counted;
    kernbound::interruptible scope{ticker()};
    nb::gil_scoped_release released;
};

using releasing_gil = nb::call_guard<gil_released>;

auto without_gil(const auto& work) {
    const gil_released scope;
    return work();
}

} // namespace bindings
