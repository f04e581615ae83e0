/// The chance that a bound fails, and how it is shared between the choices that were made.
#pragma once

#include <kernbound/numeric/number.hpp>

namespace kernbound {

/// delta, from a double or from log_delta().
class failure_probability {
public:
    failure_probability(double delta) : value_(detail::check_open_unit("delta", delta)) {
        if (delta > 0.5) {
            detail::refuse("large-delta", {input_name{"delta"}, " is ", delta,
                                           ", so the bound would fail more often than not. It is the chance "
                                           "of failure: for a confidence of "
                                           "95%, give 0.05. If you mean it, give its natural logarithm as ",
                                           input_name{"log_delta"}});
        }
    }

    template <class Number = double>
    [[nodiscard]] Number log() const {
        using std::log;
        return is_log_ ? Number(value_) : log(Number(value_));
    }

    [[nodiscard]] std::string to_string() const {
        return is_log_ ? "exp(" + detail::to_text(value_) + ")" : detail::to_text(value_);
    }

    friend failure_probability log_delta(double natural_log);

private:
    double value_;
    bool is_log_ = false;
};

namespace detail {
inline constexpr double least_log_delta = -1e100;
}

/// delta by its natural logarithm, for values that a double cannot hold.
inline failure_probability log_delta(double natural_log) {
    detail::require(natural_log < 0 && natural_log >= detail::least_log_delta, "log_delta", natural_log,
                    "below 0 and at least -1e100");
    failure_probability result = 0.5;
    result.value_ = natural_log;
    result.is_log_ = true;
    return result;
}

/// Whether all tasks use one kernel, or each chooses its own.
enum class sharing { shared, apart };

template <>
inline constexpr std::array<std::string_view, 2> detail::names_of<sharing>{"shared", "apart"};

namespace detail {

/// delta / parts, rounded down.
inline failure_probability share_of(const failure_probability& delta, const enclosure& parts) {
    return log_delta(max((delta.log<enclosure>() - log(parts)).lower(), least_log_delta));
}

/// ln of the number of ways to choose: once for all tasks, or once for each.
inline enclosure log_choices(count choices, std::size_t tasks, sharing how) {
    return (how == sharing::apart ? tasks : 1) * log(enclosure(choices));
}

} // namespace detail
} // namespace kernbound
