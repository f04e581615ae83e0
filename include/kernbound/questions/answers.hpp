/// if (answer.reachable()) use(answer.value()); else report(answer.limit());
///
/// Answers that may be "vacuous" or "unreachable". Neither converts to a number.
#pragma once

#include <kernbound/numeric/number.hpp>

namespace kernbound {

/// An epsilon or a ln delta, rounded up; vacuous if epsilon or delta reaches 1.
template <class Real>
class guarantee {
public:
    guarantee() = default;
    explicit guarantee(const Real& value) : value_(value) {}

    [[nodiscard]] bool vacuous() const { return !value_; }

    /// Throws std::logic_error if the answer is vacuous.
    [[nodiscard]] Real value() const {
        if (!value_) {
            throw std::logic_error("the bound is vacuous here, so it has no value");
        }
        return *value_;
    }

    [[nodiscard]] Real value_or(const Real& if_vacuous) const { return value_.value_or(if_vacuous); }

private:
    std::optional<Real> value_;
};

namespace detail {

/// An epsilon of 1 or more says nothing, and nor does NaN.
template <class Real>
guarantee<Real> if_below_one(const Real& epsilon) {
    return epsilon < 1 ? guarantee<Real>(epsilon) : guarantee<Real>();
}

} // namespace detail

/// Prints "vacuous", or the value rounded up to the stream's precision (all of it, from 16 digits).
template <class Real>
std::ostream& operator<<(std::ostream& out, const guarantee<Real>& answer) {
    if (answer.vacuous()) {
        return out << "vacuous";
    }
    const double value = detail::to_double_up(answer.value());
    const auto digits = static_cast<int>(std::clamp<std::streamsize>(out.precision(), 1, 16));
    return out << (digits == 16 ? detail::to_text(value) : detail::text_up(value, digits));
}

/// A least count; unreachable if no count, however large, meets the target.
class requirement {
public:
    explicit requirement(count value) : value_(value) {}

    static requirement unreachable(double limit) {
        requirement result(0);
        result.limit_ = limit;
        return result;
    }

    [[nodiscard]] bool reachable() const { return value_ > 0; }

    /// Throws std::logic_error if the target is unreachable.
    [[nodiscard]] count value() const {
        if (!reachable()) {
            throw std::logic_error("the target is unreachable, so there is no count");
        }
        return value_;
    }

    /// The epsilon that can be approached, at most 1. Throws std::logic_error if the target is reachable.
    [[nodiscard]] double limit() const {
        if (reachable()) {
            throw std::logic_error("the target is reachable, so no limit was sought");
        }
        return limit_;
    }

private:
    count value_;
    double limit_ = 1;
};

inline std::ostream& operator<<(std::ostream& out, const requirement& answer) {
    if (answer.reachable()) {
        return out << answer.value();
    }
    return out << "unreachable (epsilon only approaches " << detail::text_up(answer.limit()) << ")";
}

} // namespace kernbound
