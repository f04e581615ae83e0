/// A text file as people really have one: any line ending, a byte-order mark, blank lines and # comments.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace calculator {

inline constexpr std::size_t largest_file = std::size_t{1} << 31U;

std::string_view trimmed(std::string_view text, std::string_view padding = " \t");

/// Takes the first word off `rest`; empty if there is none.
std::string_view next_word(std::string_view& rest);

std::string lower_case(std::string_view text);

[[noreturn]] void reject_file(const std::string& path, const std::string& reason);

class text_file {
public:
    explicit text_file(std::string path);

    /// The next line that has more than blanks and a comment, without them.
    std::optional<std::string_view> next_line();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] bool ends_in_newline() const { return text_.ends_with('\n') || text_.ends_with('\r'); }
    [[nodiscard]] bool at_end() const { return position_ >= text_.size(); }

    /// Throws, with the file's name and the current line's number.
    [[noreturn]] void reject_line(const std::string& reason) const;

    /// `word` as a finite number, or an error that calls it `what`.
    [[nodiscard]] double real(std::string_view word, std::string_view what) const;

private:
    std::string path_;
    std::string text_;
    std::size_t position_ = 0;
    std::size_t line_ = 0;
};

} // namespace calculator
