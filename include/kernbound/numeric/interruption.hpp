/// const kb::interruptible scope([&] { if (cancelled) throw stopped(); });
///
/// A way to stop a long call, as at Ctrl-C.
#pragma once

#include <functional>
#include <utility>

namespace kernbound {
namespace detail {

inline thread_local const std::function<void()>* interruption_check = nullptr;

inline void allow_interruption() {
    if (interruption_check != nullptr) {
        (*interruption_check)();
    }
}

} // namespace detail

/// While one lives, long calls on its thread call `check` several times a second at least. It may throw.
class interruptible {
public:
    explicit interruptible(std::function<void()> check) : check_(std::move(check)) {}
    interruptible(const interruptible&) = delete;
    interruptible& operator=(const interruptible&) = delete;
    ~interruptible() { detail::interruption_check = outer_; }

private:
    std::function<void()> check_;
    const std::function<void()>* outer_ = std::exchange(detail::interruption_check, &check_);
};

} // namespace kernbound
