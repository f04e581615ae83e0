/// catch (const kb::bad_input& error) { error.cause().code; error.cause().text(as_my_options); }
///
/// What the library has to say of its input. Each front end spells the inputs that are named in its own way.
#pragma once

#include <algorithm>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kernbound {

enum class severity { note, warning, error };

/// An input by its name in C++ and Python, and perhaps a value to give it.
struct input_name {
    std::string_view name;
    std::string_view value = {};
};

using spelling = std::string (*)(const input_name&);

namespace detail {

/// A piece of a message: words, or an input.
struct phrase : input_name {
    bool is_input = false;

    phrase(const char* words) : input_name{words} {}
    phrase(const std::string& words) : input_name{words} {}
    phrase(std::string_view words) : input_name{words} {}
    phrase(const input_name& input) : input_name(input), is_input(!input.name.empty()) {}
};

using phrases = std::initializer_list<phrase>;

/// Out of line, as a chain of + is slow to compile.
[[gnu::noinline]] inline std::string joined(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) {
        text += part;
    }
    return text;
}

} // namespace detail

/// As in kernel_bound, kernels=P and sharing="apart". A bound is its type or function, as in sharp_multitask.
inline std::string as_in_code(const input_name& input) {
    if (input.name == "bound" && !input.value.empty()) {
        std::string name(input.value);
        std::replace(name.begin(), name.end(), '-', '_');
        return name;
    }
    const char* quote = !input.value.empty() && input.value[0] >= 'a' ? "\"" : "";
    return detail::joined({input.name, input.value.empty() ? "" : "=", quote, input.value, quote});
}

class diagnostic {
public:
    std::string code; ///< the same for every message of one kind, such as "shared-samples"
    kernbound::severity severity;

    [[gnu::cold]] diagnostic(std::string_view kind, kernbound::severity level, detail::phrases message)
        : code(kind), severity(level) {
        for (const detail::phrase& part : message) {
            if (part.is_input) {
                inputs_.push_back({words_.size(), std::string(part.name), std::string(part.value)});
            } else {
                words_ += part.name;
            }
        }
    }

    /// The first input that it names; empty if there is none.
    [[nodiscard]] std::string input() const { return inputs_.empty() ? "" : inputs_.front().name; }

    /// How text() is to spell them from now on.
    void spell_as(spelling spelt) { spelt_ = spelt; }

    [[nodiscard]] std::string text() const { return text(spelt_); }

    [[nodiscard, gnu::cold]] std::string text(spelling spelt) const {
        std::string all = words_;
        for (const mention& each : inputs_) {
            all.insert(all.size() - words_.size() + each.at, spelt({each.name, each.value}));
        }
        return all;
    }

    /// Says where it arose, such as in which file.
    void prefix(std::string_view context) {
        words_.insert(0, context);
        for (mention& each : inputs_) {
            each.at += context.size();
        }
    }

private:
    struct mention {
        std::size_t at;
        std::string name;
        std::string value;
    };

    std::string words_; ///< without the inputs
    std::vector<mention> inputs_;
    spelling spelt_ = as_in_code;
};

/// The std::domain_error that the library throws.
class bad_input : public std::domain_error {
public:
    [[gnu::cold]] explicit bad_input(diagnostic cause)
        : std::domain_error(cause.text()), cause_(std::move(cause)) {}

    [[nodiscard]] const diagnostic& cause() const { return cause_; }

private:
    diagnostic cause_;
};

/// What reading or checking some input has to say of it, short of refusing it.
struct remarks {
    std::vector<std::string> warnings = {};
    std::vector<std::string> notes = {};
    std::vector<diagnostic> diagnostics = {}; ///< of those that the library made

    [[gnu::cold]] void warn(std::string_view code, detail::phrases message) {
        warnings.push_back(diagnostics.emplace_back(code, severity::warning, message).text());
    }

    [[gnu::cold]] void note(std::string_view code, detail::phrases message) {
        notes.push_back(diagnostics.emplace_back(code, severity::note, message).text());
    }

    [[gnu::cold]] void add(const remarks& more) {
        std::copy(more.warnings.begin(), more.warnings.end(), std::back_inserter(warnings));
        std::copy(more.notes.begin(), more.notes.end(), std::back_inserter(notes));
        std::copy(more.diagnostics.begin(), more.diagnostics.end(), std::back_inserter(diagnostics));
    }
};

namespace detail {

[[noreturn, gnu::cold]] inline void refuse(std::string_view code, phrases message) {
    throw bad_input({code, severity::error, message});
}

[[noreturn]] inline void refuse_both(std::string_view one, std::string_view other) {
    refuse("inputs-conflict", {"give ", input_name{one}, " or ", input_name{other}, ", not both"});
}

[[noreturn, gnu::cold]] inline void refuse_in(std::string_view context, const bad_input& error) {
    diagnostic cause = error.cause();
    cause.prefix(context);
    throw bad_input(std::move(cause));
}

} // namespace detail
} // namespace kernbound
