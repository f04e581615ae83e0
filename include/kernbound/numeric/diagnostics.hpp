/// catch (const kb::bad_input& error) { error.cause().code; error.cause().text(as_my_options); }
///
/// What the library has to say of its input. Each front end spells the inputs that are named in its own way.
#pragma once

#include <kernbound/numeric/text.hpp>

#include <algorithm>
#include <concepts>
#include <stdexcept>
#include <vector>

namespace kernbound {

enum class severity { note, warning, error };

/// An input by its name in C++ and Python, and perhaps a value to give it.
struct input_name {
    std::string_view name;
    std::string_view value = {};
};

using spelling = std::string (*)(const input_name&);

/// As in kernel_bound, kernels=P and sharing="apart". A bound is its type or function, as in sharp_multitask.
inline std::string as_in_code(const input_name& input) {
    if (input.name == "bound" && !input.value.empty()) {
        std::string name(input.value);
        std::replace(name.begin(), name.end(), '-', '_');
        return name;
    }
    const std::string quote = !input.value.empty() && input.value[0] >= 'a' ? "\"" : "";
    std::string text(input.name);
    return text.append(input.value.empty() ? "" : "=").append(quote).append(input.value).append(quote);
}

namespace detail {

/// A piece of a message: an input, words, a number, or a `count`, whose digits are grouped.
struct phrase {
    std::string words;
    input_name input = {}; ///< in the place of words, if it has a name

    phrase(const input_name& named) : input(named) {}
    phrase(const std::convertible_to<std::string_view> auto& text) : words(std::string_view(text)) {}
    phrase(std::integral auto number) : words(std::to_string(number)) {}
    template <std::convertible_to<double> Real>
    phrase(const Real& number) requires(!std::integral<Real>) : words(to_text(number)) {}
    template <class Count>
    phrase(const Count& number) requires requires {
        number.to_uint128();
    } : words(with_thousands_separators(number.to_string())) {
    }
};

using phrases = std::initializer_list<phrase>;

inline std::string joined(phrases parts) {
    std::string text;
    for (const phrase& part : parts) {
        text += part.input.name.empty() ? part.words : as_in_code(part.input);
    }
    return text;
}

} // namespace detail

class diagnostic {
public:
    std::string code; ///< the same for every message of one kind, such as "shared-samples"
    kernbound::severity severity;
    bool is_assumption = false; ///< a note that every such answer has, whatever its input

    diagnostic(std::string_view kind, kernbound::severity level, detail::phrases message)
        : code(kind), severity(level) {
        for (const detail::phrase& each : message) {
            parts_.push_back({each.words, std::string(each.input.name), std::string(each.input.value)});
        }
    }

    /// The first input that it names; empty if there is none.
    [[nodiscard]] std::string input() const {
        const auto first = std::ranges::find_if(parts_, [](const part& each) { return !each.input.empty(); });
        return first == parts_.end() ? "" : first->input;
    }

    [[nodiscard]] std::string text(spelling spelt = as_in_code) const {
        std::string all;
        for (const part& each : parts_) {
            all += each.input.empty() ? each.words : spelt({each.input, each.value});
        }
        return all;
    }

    /// Says where it arose, such as in which file.
    void prefix(std::string_view context) { parts_.insert(parts_.begin(), {std::string(context), {}, {}}); }

    friend bool operator==(const diagnostic&, const diagnostic&) = default;

private:
    /// Words, or else an input with perhaps a value.
    struct part {
        std::string words;
        std::string input;
        std::string value;

        friend bool operator==(const part&, const part&) = default;
    };

    std::vector<part> parts_;
};

/// The std::domain_error that the library throws.
class bad_input : public std::domain_error {
public:
    explicit bad_input(diagnostic cause) : std::domain_error(cause.text()), cause_(std::move(cause)) {}

    [[nodiscard]] const diagnostic& cause() const { return cause_; }

private:
    diagnostic cause_;
};

/// What reading or checking some input has to say of it, short of refusing it. A warning says why a number
/// is withheld, and a note what is assumed.
struct remarks {
    std::vector<diagnostic> diagnostics = {};

    void warn(std::string_view code, detail::phrases message) {
        add(diagnostic(code, severity::warning, message));
    }
    void note(std::string_view code, detail::phrases message) {
        add(diagnostic(code, severity::note, message));
    }

    void assume(std::string_view code, detail::phrases message) {
        diagnostic assumption(code, severity::note, message);
        assumption.is_assumption = true;
        add(assumption);
    }

    /// Several rows or tasks may have the same to say, and it is kept once.
    void add(const diagnostic& one) {
        if (std::ranges::find(diagnostics, one) == diagnostics.end()) {
            diagnostics.push_back(one);
        }
    }

    void add(const remarks& more) {
        for (const diagnostic& each : more.diagnostics) {
            add(each);
        }
    }

    [[nodiscard]] bool has_warnings() const {
        return std::ranges::count(diagnostics, severity::warning, &diagnostic::severity) > 0;
    }

    /// The first of each kind, with a count of the others.
    [[nodiscard]] std::vector<std::string> warnings(spelling spelt = as_in_code) const {
        std::vector<std::string> lines;
        std::vector<std::string_view> shown;
        for (const diagnostic& each : diagnostics) {
            if (each.severity == severity::warning && std::ranges::count(shown, each.code) == 0) {
                shown.push_back(each.code);
                const auto times = std::ranges::count(diagnostics, each.code, &diagnostic::code);
                lines.push_back(each.text(spelt) + (times > 1 ? detail::joined({" (The first of ", times,
                                                                                " warnings of this kind.)"})
                                                              : ""));
            }
        }
        return lines;
    }

    [[nodiscard]] std::vector<std::string> notes(spelling spelt = as_in_code) const {
        std::vector<std::string> lines;
        for (const diagnostic& each : diagnostics) {
            if (each.severity == severity::note) {
                lines.push_back(each.text(spelt));
            }
        }
        return lines;
    }
};

namespace detail {

[[noreturn]] inline void refuse(std::string_view code, phrases message) {
    throw bad_input({code, severity::error, message});
}

[[noreturn]] inline void refuse_both(std::string_view one, std::string_view other) {
    refuse("inputs-conflict", {"give ", input_name{one}, " or ", input_name{other}, ", not both"});
}

[[noreturn]] inline void refuse_in(std::string_view context, const bad_input& error) {
    diagnostic cause = error.cause();
    cause.prefix(context);
    throw bad_input(std::move(cause));
}

[[noreturn]] inline void refuse_in(std::string_view context, std::string_view code, phrases message) {
    refuse_in(context, bad_input({code, severity::error, message}));
}

} // namespace detail
} // namespace kernbound
