/// Numbers as text. Dropping digits is rounding too, so it has a direction.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace kernbound::detail {

/// The shortest text that reads back as the same double, or that of `format`, as in std::to_chars.
template <class... Format>
std::string to_text(double value, Format... format) {
    std::array<char, 40> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format...).ptr};
}

enum class toward { down = -1, up = 1 };

/// `value` to `digits` significant digits, never on the wrong side of it.
inline std::string rounded_text(double value, toward direction, int digits = 5) {
    const auto sign = static_cast<double>(direction);
    const std::string nearest = to_text(value, std::chars_format::general, digits);
    double shown = value;
    std::from_chars(nearest.data(), nearest.data() + nearest.size(), shown);
    if (sign * shown < sign * value) {
        shown += sign * std::pow(10.0, std::floor(std::log10(std::abs(value))) - digits + 1);
    }
    return to_text(shown, std::chars_format::general, digits);
}

/// "1234567" as "1,234,567".
inline std::string with_thousands_separators(std::string digits) {
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

} // namespace kernbound::detail
