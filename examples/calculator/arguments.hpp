/// The options as they were typed, and their meaning. Numbers are read here, since CLI11 rounds twice.
#pragma once

#include <kernbound/bounds/problem.hpp>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace calculator {

namespace kb = kernbound;

/// A finite number, with nothing after it.
std::optional<double> to_real(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

class arguments {
public:
    std::map<std::string, std::vector<std::string>> values; ///< by the option's name, such as "--margin"

    [[nodiscard]] bool has(const std::string& option) const { return values.contains(option); }
    [[nodiscard]] std::vector<std::string> all(const std::string& option) const;

    /// An option that has no fallback is required.
    [[nodiscard]] std::string text(const std::string& option, const char* fallback = nullptr) const;
    [[nodiscard]] double real(const std::string& option, const char* fallback = nullptr) const;
    [[nodiscard]] kb::count whole(const std::string& option, const char* fallback = nullptr,
                                  unsigned least = 1) const;
    /// The position in `names` of the option's value.
    [[nodiscard]] std::size_t choice(const std::string& option, std::span<const std::string_view> names,
                                     const char* fallback = nullptr) const;

    void refuse_both(const std::string& one, const std::string& other) const;

    [[nodiscard]] kb::failure_probability delta() const;
    [[nodiscard]] kb::sharing sharing() const;
    [[nodiscard]] kb::log_base log_base() const;
    [[nodiscard]] kb::cover_form cover_form() const;
    [[nodiscard]] kb::problem problem() const;
};

kb::kernel_family parse_family(std::string_view text);

inline constexpr std::string_view family_forms =
    "fixed, finite:P, pdim:D, convex:K, linear:K, sparse:K:N, gaussian, "
    "gaussian-diagonal:L, gaussian-full:L or gaussian-rank:K:L";

/// For an error: shortened, and with every byte that is not ASCII as "?", so that a look-alike shows.
std::string in_quotes(std::string_view text);

} // namespace calculator
