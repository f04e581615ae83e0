/// kb::parse_family("sparse:5:1000");   kb::parse_real("1e-3", "delta");
///
/// Values as people type them. `what` is the name that an error gives the value.
#pragma once

#include <kernbound/covering/lemmas.hpp>
#include <kernbound/families/gaussian.hpp>

#include <span>

namespace kernbound {
namespace detail {

/// A family's form has a capital letter for each count that it takes.
struct family_entry {
    std::string_view form;
    std::string_view function; ///< the name of the function that makes it
    kernel_family (*make)(std::span<const count> numbers);
};

inline constexpr std::array<family_entry, 10> family_catalogue{
    {{"fixed", "fixed_kernel", [](std::span<const count>) { return fixed_kernel(); }},
     {"finite:P", "finite_kernels", [](std::span<const count> n) { return finite_kernels(n[0]); }},
     {"pdim:D", "with_pseudodimension", [](std::span<const count> n) { return with_pseudodimension(n[0]); }},
     {"convex:K", "convex_combinations", [](std::span<const count> n) { return convex_combinations(n[0]); }},
     {"linear:K", "linear_combinations", [](std::span<const count> n) { return linear_combinations(n[0]); }},
     {"sparse:K:N", "sparse_combinations",
      [](std::span<const count> n) { return sparse_combinations(n[0], n[1]); }},
     {"gaussian", "gaussian", [](std::span<const count>) { return gaussian(); }},
     {"gaussian-diagonal:L", "gaussian_diagonal",
      [](std::span<const count> n) { return gaussian_diagonal(n[0]); }},
     {"gaussian-full:L", "gaussian_full", [](std::span<const count> n) { return gaussian_full(n[0]); }},
     {"gaussian-rank:K:L", "gaussian_rank",
      [](std::span<const count> n) { return gaussian_rank(n[0], n[1]); }}}};

} // namespace detail

inline double parse_real(std::string_view text, std::string_view what) {
    detail::check_rounding_mode();
    const std::optional<double> value = detail::to_real(text);
    if (!value) {
        detail::refuse_value(what, detail::in_quotes(text),
                             "a finite number that a double can hold, such as 0.1 or 1e-3");
    }
    return *value;
}

/// The position of `text` in `names`.
inline std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names,
                                std::string_view what) {
    std::string known;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == text) {
            return index;
        }
        known.append(index == 0 ? "one of " : ", ").append(names[index]);
    }
    detail::refuse_value(what, detail::in_quotes(text), known);
}

/// "fixed, finite:P, ... or gaussian-rank:K:L".
inline std::string family_forms() {
    std::string forms;
    for (const auto& entry : detail::family_catalogue) {
        forms.append(&entry == &detail::family_catalogue.back() ? " or " : ", ").append(entry.form);
    }
    return forms.substr(2);
}

inline kernel_family parse_family(std::string_view text, std::string_view what = "family") {
    const std::vector<std::string_view> parts = detail::split(text, ':');
    for (const auto& entry : detail::family_catalogue) {
        if (const auto form = detail::split(entry.form, ':');
            form[0] == parts[0] && form.size() == parts.size()) {
            const std::string name = std::string("a number in ").append(what);
            std::vector<count> numbers;
            for (const std::string_view part : std::span(parts).subspan(1)) {
                numbers.push_back(count::parse(part, {name}));
            }
            return entry.make(numbers);
        }
    }
    detail::refuse_value(what, detail::in_quotes(text), family_forms());
}

} // namespace kernbound
