/// const kb::interruptible scope([&] { if (cancelled) throw stopped(); });
///
/// A way to stop a long call, as at Ctrl-C.
#pragma once

#include <kernbound/numeric/function_view.hpp>

namespace kernbound {

namespace detail {

inline thread_local const function_view<void>* interruption_check = nullptr;

inline void allow_interruption() {
    if (interruption_check != nullptr) {
        (*interruption_check)();
    }
}

} // namespace detail

/// While one lives, long calls on its thread call `check` several times a second at least. It may throw.
template <class Check>
class interruptible {
public:
    explicit interruptible(const Check& check) : check_(check) { detail::interruption_check = &view_; }
    interruptible(const interruptible&) = delete;
    interruptible& operator=(const interruptible&) = delete;
    ~interruptible() { detail::interruption_check = outer_; }

private:
    Check check_;
    detail::function_view<void> view_ = check_;
    const detail::function_view<void>* outer_ = detail::interruption_check;
};

} // namespace kernbound
