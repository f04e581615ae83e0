/// kb::count a = 100, b = 1e12, c = kb::count::parse("27538370418945359490");
///
/// A whole number from 0 to 10^30, held exactly.
#pragma once

#include <kernbound/numeric/checks.hpp>

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

namespace kernbound {
namespace detail {

__extension__ using wide = unsigned __int128;

inline constexpr wide largest_count = wide{1'000'000'000'000'000} * 1'000'000'000'000'000;

/// The parameter that a count is for, so that an error can name it.
struct count_role {
    std::string_view name = "a count";
    unsigned least = 0;

    [[noreturn]] void refuse(const phrase& value) const {
        detail::refuse_value(name, value, joined({"a whole number from ", least, " to 1e30"}));
    }
};

} // namespace detail

class count {
public:
    template <std::integral Integer>
    constexpr count(Integer value, detail::count_role role = {}) requires(!std::same_as<Integer, bool>)
        : value_(static_cast<detail::wide>(value)) {
        // A negative value wraps around to one far above the limit.
        if (value_ < role.least || value_ > detail::largest_count) {
            role.refuse(static_cast<double>(value));
        }
    }

    /// The double nearest to 10^30 lies just above it, and is taken to mean it.
    count(double value, detail::count_role role = {}) : value_(0) {
        if (!(value >= role.least && value <= 1e30) || value != std::floor(value)) {
            role.refuse(+value);
        }
        value_ = std::min(static_cast<detail::wide>(value), detail::largest_count);
    }

    count(count other, detail::count_role role) : value_(other.value_) {
        if (value_ < role.least) {
            role.refuse(other.to_string());
        }
    }

    /// Reads "1000", "1,000", "1e3" or "2.5e10" exactly.
    static count parse(std::string_view text, detail::count_role role = {});

    [[nodiscard]] std::string to_string() const {
        constexpr std::uint64_t split = 1'000'000'000'000'000'000;
        if (value_ < split) {
            return std::to_string(static_cast<std::uint64_t>(value_));
        }
        return std::to_string(static_cast<std::uint64_t>(value_ / split)) +
               std::to_string(static_cast<std::uint64_t>(value_ % split) + split).substr(1);
    }

    /// The nearest double.
    [[nodiscard]] constexpr double to_double() const {
        return value_ >> 63U == 0 ? static_cast<double>(static_cast<std::int64_t>(value_))
                                  : static_cast<double>(value_);
    }

    [[nodiscard]] constexpr detail::wide to_uint128() const { return value_; }

    static constexpr count from_uint128(detail::wide value) {
        if (value > detail::largest_count) {
            detail::count_role{}.refuse(static_cast<double>(value));
        }
        count result = 0;
        result.value_ = value;
        return result;
    }

    friend constexpr bool operator==(count a, count b) { return a.value_ == b.value_; }
    friend constexpr std::strong_ordering operator<=>(count a, count b) { return a.value_ <=> b.value_; }
    friend constexpr count operator+(count a, count b) { return from_uint128(a.value_ + b.value_); }
    friend constexpr count operator-(count a, count b) { return from_uint128(a.value_ - b.value_); }
    friend std::ostream& operator<<(std::ostream& out, count value) { return out << value.to_string(); }

private:
    detail::wide value_;
};

namespace detail {

inline std::string grouped(count value) {
    return joined({value});
}

inline std::string counted(count number, std::string_view noun) {
    return joined({number, " ", noun, number == 1 ? "" : "s"});
}

inline void check_at_most(std::string_view name, count value, count limit, std::string_view limit_name) {
    if (value > limit) {
        refuse_value(name, value.to_string(), joined({"at most ", limit_name, ", ", limit.to_string()}));
    }
}

/// A string as a template's argument.
struct literal {
    std::array<char, 32> letters{};

    constexpr literal(const char* text) { std::copy_n(text, std::string_view(text).size(), letters.begin()); }
};

/// A count in a field or an argument, checked under that parameter's name.
template <literal Name, unsigned Least = 1>
class count_for : public count {
public:
    template <std::convertible_to<count> Value>
    count_for(Value value) : count(value, {Name.letters.data(), Least}) {}
};

using task_count = count_for<"tasks">;
using sample_count = count_for<"samples">;
using kernel_count = count_for<"kernels">;

} // namespace detail

inline count count::parse(std::string_view text, detail::count_role role) {
    const auto check = [&](bool holds) {
        if (!holds) {
            role.refuse(detail::joined({"'", text, "'"}));
        }
    };
    const auto unsigned_part = [](std::string_view part) {
        return part.substr(part.starts_with('+') ? 1 : 0);
    };

    const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
    std::int32_t exponent = 0;
    if (mark < text.size()) {
        const std::string_view power = unsigned_part(text.substr(mark + 1));
        const auto read = std::from_chars(power.data(), power.data() + power.size(), exponent);
        check(read.ec == std::errc{} && read.ptr == power.data() + power.size());
    }
    const std::string_view mantissa = unsigned_part(text.substr(0, mark));
    const std::string_view whole = mantissa.substr(0, mantissa.find('.'));
    std::string digits(whole);
    if (std::erase(digits, ',') > 0) {
        check(detail::with_thousands_separators(digits) == whole && !whole.starts_with('0'));
    }
    const std::int64_t places = std::ssize(digits) + exponent; // digits before the point
    digits += mantissa.substr(std::min(whole.size() + 1, mantissa.size()));
    check(!digits.empty() && digits.find_first_not_of("0123456789") == std::string::npos);

    detail::wide value = 0;
    for (std::int64_t i = 0; i < std::ssize(digits) || (i < places && value != 0); ++i) {
        const auto digit = static_cast<unsigned>(i < std::ssize(digits) ? digits[i] - '0' : 0);
        value = i < places ? value * 10 + digit : value;
        check((i < places || digit == 0) && value <= detail::largest_count);
    }
    check(value >= role.least);
    return from_uint128(value);
}

} // namespace kernbound
