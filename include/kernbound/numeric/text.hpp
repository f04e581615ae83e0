/// Numbers as text. Dropping digits is rounding too, so it has a direction.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace kernbound {
namespace detail {

/// What users call the values of an enumeration, in their order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> names_of{};

/// The shortest text that reads back as the same double, or that of `format`, as in std::to_chars.
template <class... Format>
std::string to_text(double value, Format... format) {
    std::array<char, 40> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format...).ptr};
}

/// Rounded to nearest, for a figure that is no bound.
inline std::string brief(double value, int digits = 3) {
    return to_text(value, std::chars_format::general, digits);
}

/// As C's strtod reads it in the "C" locale, with nothing before or after it; NaN if it is no number.
inline double read_real(std::string_view text) {
    double value = 0;
#ifdef __cpp_lib_to_chars // much quicker, but libc++ lacks it before version 20
    const auto read = std::from_chars(text.data(), text.data() + text.size(), value);
    if (read.ec == std::errc{} && read.ptr == text.data() + text.size()) {
        return value;
    }
#endif
    static locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const std::string whole(text);
    char* end = nullptr;
    value = strtod_l(whole.c_str(), &end, plain);
    return !text.empty() && text.front() > ' ' && end == whole.c_str() + whole.size() ? value : NAN;
}

/// Of a finite number. Kept apart to be inlined, as returning an optional stalls the processor.
inline std::optional<double> to_real(std::string_view text) {
    const double value = read_real(text);
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

enum class toward { down = -1, up = 1 };

/// `value` to `digits` significant digits, never on the wrong side of it.
inline std::string rounded_text(double value, toward direction, int digits = 5) {
    const auto sign = static_cast<double>(direction);
    double shown = to_real(brief(value, digits)).value_or(value);
    if (sign * shown < sign * value) {
        shown += sign * std::pow(10.0, std::floor(std::log10(std::abs(value))) - digits + 1);
    }
    return brief(shown, digits);
}

/// "1234567" as "1,234,567".
inline std::string with_thousands_separators(std::string digits) {
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

inline std::string text_up(double value, int digits = 5) {
    return rounded_text(value, toward::up, digits);
}

inline std::string text_down(double value, int digits = 5) {
    return rounded_text(value, toward::down, digits);
}

inline std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

inline std::string with_decimal_point(std::string_view text) {
    std::string changed(text);
    std::ranges::replace(changed, ',', '.');
    return changed;
}

inline std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lowered;
}

/// For an error: shortened, but not in the middle of a UTF-8 letter.
inline std::string in_quotes(std::string_view text) {
    std::size_t end = 60;
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
        --end;
    }
    return "'" + std::string(text.substr(0, end)) + (end < text.size() ? "...'" : "'");
}

} // namespace detail

template <class Enum>
std::string_view to_string(Enum value) requires std::is_enum_v<Enum> {
    return detail::names_of<Enum>.at(static_cast<std::size_t>(value));
}

} // namespace kernbound
