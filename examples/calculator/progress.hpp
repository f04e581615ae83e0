/// A line on a terminal that shows how far a long run has come.
#pragma once

#include <frontend/option.hpp>

#include <chrono>

namespace calculator {

class progress_meter {
public:
    using clock = std::chrono::steady_clock;

    /// With a null `terminal` it shows nothing.
    explicit progress_meter(std::ostream* terminal, clock::duration delay = std::chrono::seconds(1))
        : terminal_(terminal), next_(clock::now() + delay) {}

    void show(const std::string& what, double done) {
        if (terminal_ != nullptr && clock::now() >= next_) {
            *terminal_ << erase_line << frontend::printable(what) << ": " << static_cast<int>(100 * done)
                       << "%\r" << std::flush;
            next_ = clock::now() + std::chrono::milliseconds(200);
            shown_ = true;
        }
    }

    void clear() {
        if (shown_) {
            *terminal_ << erase_line << std::flush;
            shown_ = false;
        }
    }

private:
    static constexpr const char* erase_line = "\r\x1b[K";

    std::ostream* terminal_;
    clock::time_point next_;
    bool shown_ = false;
};

} // namespace calculator
