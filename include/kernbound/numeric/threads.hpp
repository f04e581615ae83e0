/// kb::decision_values(kernel, support_vectors, weights, points, {}, kb::all_cores());
///
/// Work is cut into the same jobs whatever the number of threads, so no answer depends on it.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

namespace kernbound {

/// Called now and then, on the caller's thread, with the share of the work that is done.
using progress_callback = std::function<void(double)>;

namespace detail {

inline constexpr unsigned most_threads = 1024;

/// Runs `work(0)` on this thread and `work(1)`, `work(2)`, ... on new ones. It must not throw.
inline void run_side_by_side(std::size_t threads, const std::function<void(std::size_t)>& work) {
    struct joining : std::vector<std::thread> { // libc++ 16 has no std::jthread
        ~joining() { std::for_each(begin(), end(), std::mem_fn(&std::thread::join)); }
    } others;
    try {
        while (others.size() + 1 < threads) {
            others.emplace_back(std::cref(work), others.size() + 1);
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): those that did start do all the jobs
    }
    work(0);
}

} // namespace detail

/// How many threads a call may use: one, unless a number is given.
class thread_count {
public:
    thread_count() = default;

    template <std::convertible_to<count> Number>
    thread_count(Number threads) requires std::is_arithmetic_v<Number> : run_(detail::run_side_by_side) {
        const auto number = static_cast<double>(threads);
        detail::require(number >= 1 && number <= detail::most_threads && number == std::floor(number),
                        "threads", number, "a whole number from 1 to 1,024");
        value_ = static_cast<std::size_t>(number);
    }

    [[nodiscard]] std::size_t value() const { return value_; }

    friend auto runner_of(const thread_count& threads) { return threads.run_; }

private:
    std::size_t value_ = 1;
    /// Set only with a number, so that a program that gives none need not link a thread library.
    decltype(&detail::run_side_by_side) run_ = nullptr;
};

inline thread_count all_cores() {
    return std::clamp(std::thread::hardware_concurrency(), 1U, detail::most_threads);
}

namespace detail {

/// Who is told how far some long work is, and how many threads it may use.
struct job_options {
    progress_callback progress = {};
    thread_count threads = {};

    /// For the stage that takes the whole from the share `from` to `to`.
    [[nodiscard]] job_options stage(double from, double to) const {
        return {progress
                    ? progress_callback([=, all = progress](double done) { all(from + done * (to - from)); })
                    : nullptr,
                threads};
    }
};

/// Calls job(start, size) for each run of `step` out of `total`. An exception stops the rest, and that of the
/// earliest job is passed on, as it would be by one thread.
inline void for_each_job(std::ptrdiff_t total, std::ptrdiff_t step, const job_options& how,
                         const std::function<void(std::ptrdiff_t, std::ptrdiff_t)>& job) {
    const std::size_t threads = std::clamp<std::size_t>((total + step - 1) / step, 1, how.threads.value());
    std::atomic<std::ptrdiff_t> next = 0;
    std::mutex failing;
    std::ptrdiff_t earliest = total;
    std::exception_ptr failure;
    const auto work = [&](std::size_t thread) {
        for (std::ptrdiff_t start = 0; (start = next.fetch_add(step)) < total;) {
            try {
                if (thread == 0 && how.progress) {
                    how.progress(static_cast<double>(start) / static_cast<double>(total));
                }
                job(start, std::min(step, total - start));
            } catch (...) {
                const std::scoped_lock lock(failing);
                failure = start < earliest ? std::current_exception() : failure;
                earliest = std::min(earliest, start);
                next = total;
            }
        }
    };
    threads > 1 ? runner_of(how.threads)(threads, work) : work(0);
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace detail
} // namespace kernbound
