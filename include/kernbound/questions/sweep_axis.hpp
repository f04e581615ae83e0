/// The logarithmically spaced values of a sweep.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <cmath>
#include <variant>

namespace kernbound::detail {

/// A count or a real number, whichever the swept quantity needs.
class axis_value {
public:
    axis_value(double real) : value_(real) {}
    axis_value(count whole) : value_(whole) {}
    template <std::integral Integer>
    axis_value(Integer whole) : value_(count(whole)) {}

    [[nodiscard]] double real() const {
        return std::holds_alternative<double>(value_) ? std::get<double>(value_) : whole().to_double();
    }

    [[nodiscard]] count whole(count_role role = {}) const {
        return std::visit([&](auto value) { return count(value, role); }, value_);
    }

    [[nodiscard]] std::string to_string() const {
        return std::holds_alternative<double>(value_) ? to_text(real()) : whole().to_string();
    }

    friend bool operator==(const axis_value&, const axis_value&) = default;

private:
    std::variant<double, count> value_;
};

/// Both ends are exact. Interpolating the exponent of 10 makes the decades exact too.
class log_axis {
public:
    log_axis(const axis_value& from, const axis_value& to, std::uint64_t points, bool counts)
        : from_(counts ? axis_value(from.whole({"from", 1})) : check_positive("from", from.real())),
          to_(counts ? axis_value(to.whole({"to", 1})) : check_positive("to", to.real())), last_(points - 1),
          counts_(counts), log_from_(std::log10(from_.real())), log_to_(std::log10(to_.real())) {
        require(points > 1 || from_ == to_, "points", 1, "at least 2, to hold both ends");
    }

    [[nodiscard]] axis_value operator[](std::uint64_t index) const {
        if (index == 0 || index == last_) {
            return index == 0 ? from_ : to_;
        }
        const long double exponent = (log_from_ * static_cast<long double>(last_ - index) +
                                      log_to_ * static_cast<long double>(index)) /
                                     static_cast<long double>(last_);
        if (!counts_) {
            return within(std::pow(10.0, static_cast<double>(exponent)), from_.real(), to_.real());
        }
        const wide nearest =
            exponent < 9
                ? static_cast<std::uint64_t>(std::llround(std::pow(10.0, static_cast<double>(exponent))))
                : static_cast<wide>(std::round(std::pow(10.0L, exponent)));
        return count::from_uint128(within(nearest, from_.whole().to_uint128(), to_.whole().to_uint128()));
    }

private:
    template <class Value>
    static Value within(Value value, Value end, Value other_end) {
        return std::clamp(value, std::min(end, other_end), std::max(end, other_end));
    }

    axis_value from_;
    axis_value to_;
    std::uint64_t last_;
    bool counts_;
    long double log_from_;
    long double log_to_;
};

} // namespace kernbound::detail
