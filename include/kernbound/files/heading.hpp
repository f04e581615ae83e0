/// What a column's heading says. See docs/tables.md#columns.
#pragma once

#include <kernbound/files/data_table.hpp>

namespace kernbound {

/// What a column holds for each task. The first two are counts.
enum class error_measure { errors, correct, error_rate, accuracy };

template <>
inline constexpr std::array<std::string_view, 4> detail::names_of<error_measure>{"errors", "correct",
                                                                                 "error-rate", "accuracy"};

namespace detail {

inline bool is_count(error_measure measure) {
    return measure == error_measure::errors || measure == error_measure::correct;
}

inline bool is_of_errors(error_measure measure) {
    return measure == error_measure::errors || measure == error_measure::error_rate;
}

/// "testError-rate" as test, error and rate. The bytes of a no-break space part words too.
inline std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto in_word = [&](char letter) {
        return is_lower(letter) || is_upper(letter) || (letter >= '0' && letter <= '9') ||
               (static_cast<unsigned char>(letter) >= 0x80 && letter != '\xC2' && letter != '\xA0');
    };
    char last = ' ';
    for (const char letter : text.substr(0, 200)) {
        if (in_word(letter)) {
            if (!in_word(last) || (is_lower(last) && is_upper(letter))) {
                words.emplace_back();
            }
            words.back() += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        last = letter;
    }
    return words;
}

inline bool has_word(const std::vector<std::string>& words, std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, list); });
}

inline constexpr std::string_view training_words = "train training";
inline constexpr std::string_view test_words = "test testing val valid validation dev eval holdout heldout";

struct heading {
    std::vector<std::string> words; ///< before any bracket
    std::string stem;               ///< "error_rate" for "Test error-rate (%)"
    bool of_training;
    bool of_tests;
    bool in_percent;

    explicit heading(std::string_view text) : words(words_of(text.substr(0, text.find_first_of("([")))) {
        const std::vector<std::string> all = words_of(text);
        of_training = has_word(all, training_words);
        of_tests = has_word(all, test_words);
        in_percent = text.find('%') != std::string_view::npos || has_word(all, "percent pct");
        for (const std::string& word : words) {
            if (!is_among(word, test_words) && !is_among(word, training_words) &&
                !is_among(word, "percent pct")) {
                stem.append(stem.empty() ? "" : "_").append(word);
            }
        }
    }

    [[nodiscard]] bool is(std::string_view stems) const { return is_among(stem, stems); }

    [[nodiscard]] std::optional<error_measure> measure() const {
        const bool wrong = has_word(words, "error errors err mistakes wrong incorrect");
        const bool right = has_word(words, "accuracy accuracies acc correct successes success");
        if (wrong == right ||
            has_word(words, "std sd stdev stderr standard se sem ci squared absolute abs balanced")) {
            return std::nullopt;
        }
        const bool is_rate = in_percent || has_word(words, "rate rates error err accuracy accuracies acc");
        if (wrong || stem.starts_with("1_acc")) { // 1 - accuracy
            return is_rate ? error_measure::error_rate : error_measure::errors;
        }
        return is_rate ? error_measure::accuracy : error_measure::correct;
    }
};

} // namespace detail
} // namespace kernbound
