#include "arguments.hpp"

#include <array>
#include <charconv>

namespace calculator {

std::optional<double> to_real(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool read = error == std::errc{} && end == text.data() + text.size() && std::isfinite(value);
    return read ? std::optional(value) : std::nullopt;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = "'";
    for (const char letter : text.substr(0, longest)) {
        shown += static_cast<unsigned char>(letter) < 0x80 ? letter : '?';
    }
    return shown.append(text.size() > longest ? "...'" : "'");
}

std::vector<std::string> arguments::all(const std::string& option) const {
    return has(option) ? values.at(option) : std::vector<std::string>();
}

std::string arguments::text(const std::string& option, const char* fallback) const {
    if (has(option)) {
        return values.at(option).front();
    }
    if (fallback == nullptr) {
        throw std::domain_error(option + " is required");
    }
    return fallback;
}

double arguments::real(const std::string& option, const char* fallback) const {
    const std::string typed = text(option, fallback);
    const std::optional<double> value = to_real(typed);
    if (!value) {
        kb::detail::reject(option, in_quotes(typed),
                           "a finite number that a double can hold, such as 0.1 or 1e-3");
    }
    return *value;
}

kb::count arguments::whole(const std::string& option, const char* fallback, unsigned least) const {
    return kb::count::parse(text(option, fallback), {option, least});
}

std::size_t arguments::choice(const std::string& option, std::span<const std::string_view> names,
                              const char* fallback) const {
    const std::string typed = text(option, fallback);
    std::string known;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names[index] == typed) {
            return index;
        }
        known.append(index == 0 ? "one of " : ", ").append(names[index]);
    }
    kb::detail::reject(option, in_quotes(typed), known);
}

void arguments::refuse_both(const std::string& one, const std::string& other) const {
    if (has(one) && has(other)) {
        throw std::domain_error("give " + one + " or " + other + ", not both");
    }
}

kb::failure_probability arguments::delta() const {
    refuse_both("--delta", "--log-delta");
    return has("--log-delta") ? kb::log_delta(real("--log-delta")) : real("--delta", "0.05");
}

kb::sharing arguments::sharing() const {
    return has("--apart") ? kb::sharing::apart : kb::sharing::shared;
}

kb::log_base arguments::log_base() const {
    return choice("--log-base", std::array<std::string_view, 2>{"2", "e"}, "2") == 0 ? kb::log_base::two
                                                                                     : kb::log_base::e;
}

kb::cover_form arguments::cover_form() const {
    return choice("--cover", std::array<std::string_view, 2>{"printed", "haussler"}, "printed") == 0
               ? kb::cover_form::printed
               : kb::cover_form::haussler;
}

kb::problem arguments::problem() const {
    refuse_both("--norm", "--svm-c");
    return {.family = parse_family(text("--family")),
            .margin = real("--margin"),
            .kernel_bound = real("--kernel-bound", "1"),
            .norm = has("--svm-c") ? kb::svm_c(real("--svm-c")) : real("--norm", "1"),
            .delta = delta(),
            .sides = choice("--sides", std::array<std::string_view, 2>{"1", "2"}, "2") == 0 ? 1 : 2,
            .sharing = sharing(),
            .log_base = log_base(),
            .cover = cover_form(),
            .cover_constant = real("--cover-constant", "1")};
}

} // namespace calculator
