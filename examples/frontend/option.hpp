/// An input with a name and a type, and the values that a front end was given for it.
#pragma once

#include <kernbound/catalogue/parse.hpp>
#include <kernbound/report/text_table.hpp>

#include <span>
#include <variant>

namespace frontend {

namespace kb = kernbound;
using kb::detail::printable, kb::detail::refuse;

/// A value as it arrives: as text from a command line, or already typed from Python.
using given_value = std::variant<std::string, double, kb::count, kb::kernel_family>;

class any_option;
using option_list = std::vector<const any_option*>;

inline option_list operator+(option_list first, const option_list& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

struct declaration {
    std::string name;
    std::string placeholder; ///< for its value in the help; empty for a flag
    std::string help;
    option_list conflicts = {};
};

/// By itself, a flag.
class any_option : public declaration {
public:
    std::span<const std::string_view> choices; ///< the names of an enumeration's values

    any_option(std::vector<any_option*>& all, declaration declared) : declaration(std::move(declared)) {
        all.push_back(this);
    }
    any_option(const any_option&) = delete;
    any_option& operator=(const any_option&) = delete;

    void give(given_value value) { values_.push_back(std::move(value)); }

    [[nodiscard]] bool is_given() const { return !values_.empty(); }
    explicit operator bool() const { return is_given(); }
    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] const std::vector<given_value>& values() const { return values_; }
    /// For a message.
    [[nodiscard]] kb::input_name named(std::string_view value = {}) const { return {name, value}; }

    void require() const {
        if (!is_given()) {
            refuse("missing-input", {named(), " is required"});
        }
    }

    [[nodiscard]] const given_value& only_value() const {
        require();
        if (size() > 1) {
            refuse("inputs-conflict", {named(), " must be one value"});
        }
        return values_.front();
    }

    /// It must have a value for each of the leader's.
    void require_one_for_each(const any_option& leader) const {
        if (size() != leader.size()) {
            refuse("inputs-conflict", {named(), " has ", kb::count(size()), " and ", leader.named(), " has ",
                                       kb::count(leader.size()), ", but each task needs one of each"});
        }
    }

private:
    std::vector<given_value> values_;
};

inline std::string text_of(const given_value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return *text;
    }
    if (const auto* real = std::get_if<double>(&value)) {
        return kb::detail::to_text(*real);
    }
    const auto* whole = std::get_if<kb::count>(&value);
    return whole != nullptr ? whole->to_string() : std::get<kb::kernel_family>(value).name();
}

inline double real_of(const given_value& value, std::string_view name) {
    if (const auto* real = std::get_if<double>(&value); real != nullptr && std::isfinite(*real)) {
        return *real;
    }
    const auto* whole = std::get_if<kb::count>(&value);
    return whole != nullptr ? whole->to_double() : kb::parse_real(text_of(value), name);
}

inline kb::count count_of(const given_value& value, std::string_view name, unsigned least = 1) {
    if (const auto* real = std::get_if<double>(&value)) {
        return {*real, {name, least}};
    }
    const auto* whole = std::get_if<kb::count>(&value);
    return whole != nullptr ? kb::count(*whole, {name, least})
                            : kb::count::parse(text_of(value), {name, least});
}

/// The type of an option that may be 0, as other counts may not.
struct count_or_zero : kb::count {};

/// It reads like a std::optional, but refuses a value that is missing or not of its type.
template <class Value>
class option : public any_option {
public:
    option(std::vector<any_option*>& listed, declaration declared) : any_option(listed, std::move(declared)) {
        if constexpr (std::is_enum_v<Value>) {
            choices = kb::detail::names_of<Value>;
        }
    }

    Value operator*() const { return converted(only_value()); }

    [[nodiscard]] std::optional<Value> optional() const {
        return is_given() ? std::optional(**this) : std::nullopt;
    }
    [[nodiscard]] Value value_or(const Value& usual) const { return is_given() ? **this : usual; }

    [[nodiscard]] std::vector<Value> all() const {
        std::vector<Value> typed;
        for (const given_value& each : values()) {
            typed.push_back(converted(each));
        }
        return typed;
    }

    [[nodiscard]] Value for_task(std::size_t task, const any_option& leader) const {
        require_one_for_each(leader);
        return converted(values().at(task));
    }

    /// Likewise, but a single value serves every task.
    [[nodiscard]] Value once_or_for_task(std::size_t task, const any_option& leader) const {
        return size() <= 1 ? **this : for_task(task, leader);
    }

private:
    [[nodiscard]] Value converted(const given_value& value) const {
        if constexpr (std::same_as<Value, given_value>) {
            return value;
        } else if constexpr (std::same_as<Value, std::string>) {
            return text_of(value);
        } else if constexpr (std::same_as<Value, double>) {
            return real_of(value, name);
        } else if constexpr (std::derived_from<Value, kb::count>) {
            return {count_of(value, name, std::same_as<Value, count_or_zero> ? 0 : 1)};
        } else if constexpr (std::same_as<Value, kb::kernel_family>) {
            const auto* family = std::get_if<kb::kernel_family>(&value);
            return family != nullptr ? *family : kb::parse_family(text_of(value));
        } else {
            return static_cast<Value>(kb::parse_choice(text_of(value), choices, name));
        }
    }
};

/// Refuses the first of the options that is given.
void forbid(const option_list& options, const auto&... reason) {
    for (const any_option* each : options) {
        if (each->is_given()) {
            refuse("inputs-conflict", {each->named(), reason...});
        }
    }
}

} // namespace frontend
