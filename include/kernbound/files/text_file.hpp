/// A text file as people really have one: any line ending, a byte-order mark and blank lines.
#pragma once

#include <kernbound/numeric/count.hpp>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

namespace kernbound {

/// What a reader reads: a path, or a stream and the name that messages call it by.
struct text_source {
    template <std::convertible_to<std::filesystem::path> Path>
    text_source(const Path& path) : name(std::filesystem::path(path).string()) {}
    text_source(std::istream& in, std::string called = "the stream") : name(std::move(called)), stream(&in) {}

    std::string name;
    std::istream* stream = nullptr;
};

namespace detail {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;
inline constexpr std::size_t largest_file = 2048 * mebibyte;

inline bool is_blank(char letter) {
    return letter <= ' ' && (letter == ' ' || (letter >= '\t' && letter <= '\f' && letter != '\n'));
}

inline bool is_line_break(char letter) {
    return letter == '\n' || letter == '\r';
}

/// `text` has to be followed by a 0. Unlike find_first_of(), this is vectorised.
inline std::size_t length_before(const char* letters, std::string_view text) {
    return std::strcspn(text.data(), letters); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

inline std::size_t line_length(std::string_view text) {
    return length_before("\r\n", text);
}

/// What follows a first line of that length, and its ending.
inline std::string_view after_line(std::string_view text, std::size_t length) {
    text.remove_prefix(length);
    return text.substr(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
}

inline std::string_view after_blanks(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    return text;
}

inline std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return after_blanks(text);
}

/// Takes the first word off `rest`; empty if there is none.
inline std::string_view next_word(std::string_view& rest) {
    const auto blank = [](char letter) { return is_blank(letter); }; // a function pointer is not inlined
    const std::string_view::iterator first = std::find_if_not(rest.begin(), rest.end(), blank);
    rest = {std::find_if(first, rest.end(), blank), rest.end()};
    return {first, rest.begin()};
}

/// Whether `word` is in a list that spaces separate.
inline bool is_among(std::string_view word, std::string_view list) {
    while (!list.empty()) {
        if (next_word(list) == word) {
            return true;
        }
    }
    return false;
}

[[noreturn]] inline void refuse_file(std::string_view name, std::string_view code, phrases reason) {
    refuse_in(joined({name, ": "}), code, reason);
}

/// A line of a file, for errors.
struct place {
    const std::string& file;
    std::size_t line;

    [[noreturn]] void refuse(std::string_view code, phrases reason) const {
        refuse_file(joined({file, ":", line}), code, reason);
    }

    /// `word` as a finite number, or an error that calls it `what`.
    [[nodiscard]] double real(std::string_view word, std::string_view what) const {
        const std::optional<double> value = to_real(word);
        if (!value) {
            refuse("not-a-number",
                   {what, " is ", word.empty() ? "missing" : in_quotes(word),
                    to_real(with_decimal_point(word)) ? ", which has a decimal comma, but must have a point"
                                                      : ", but must be a finite number"});
        }
        return *value;
    }
};

/// Lines that were not read as rows, so that none is dropped in silence.
class line_list {
public:
    void add(std::size_t line) {
        if (++size_ <= most_listed) {
            listed_ += joined({size_ == 1 ? "" : ", ", line});
        }
    }

    /// Says "file: what: lines 1, 2", unless there are none.
    void note(remarks& said, std::string_view file, std::string_view what,
              std::string_view code = "lines-skipped") const {
        if (size_ > 0) {
            said.note(code,
                      {file, ": ", what, size_ == 1 ? ": line " : ": lines ", listed_,
                       size_ > most_listed ? joined({" and ", count(size_ - most_listed), " more."}) : "."});
        }
    }

private:
    static constexpr std::size_t most_listed = 5;
    std::size_t size_ = 0;
    std::string listed_;
};

/// Holds a little of the file at a time, so that a line past the limit is refused before the rest is read.
class text_file {
public:
    text_file(const text_source& source, std::size_t longest_line)
        : name_(source.name), in_(source.stream != nullptr ? *source.stream : opened_),
          longest_line_(longest_line) {
        check_rounding_mode();
        if (source.stream == nullptr) {
            open();
        } else if (!in_) {
            refuse_file(name_, "unreadable-file", {"cannot be read"});
        }
        if (read_more() && unread_.starts_with("\xEF\xBB\xBF")) {
            unread_.remove_prefix(3);
        }
    }

    /// The next line, or whatever `length_of` finds at the start of a text. It is valid until the next call.
    std::optional<std::string_view> take(const auto& length_of) {
        std::size_t length = length_of(unread_);
        while (length + 1 >= unread_.size() && length <= longest_line_ && read_more()) {
            length = length_of(unread_);
        }
        if (unread_.empty()) {
            return std::nullopt;
        }
        ++number_;
        if (length > longest_line_) {
            here().refuse("past-limit",
                          {"is longer than the limit of ", longest_line_ / mebibyte, " MiB for a line"});
        }
        lacks_ending_ = length == unread_.size();
        return std::exchange(unread_, after_line(unread_, length)).substr(0, length);
    }

    /// The next that has more than blanks.
    std::optional<std::string_view> next_line() {
        std::optional<std::string_view> line = take(line_length);
        while (line && trimmed(*line).empty()) {
            line = take(line_length);
        }
        return line;
    }

    /// What is still to be taken, up to that many lines at least, or two of the longest.
    std::string_view look_ahead(std::size_t lines) {
        while (std::cmp_less(std::ranges::count_if(unread_, is_line_break), 2 * lines) &&
               unread_.size() < 2 * longest_line_ && read_more()) {
        }
        return unread_;
    }

    /// For line breaks within what was taken.
    void count_lines(std::size_t more) { number_ += more; }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] place here() const { return {name_, number_}; }
    /// Whether the file stopped before the current line's ending.
    [[nodiscard]] bool line_lacks_ending() const { return lacks_ending_; }

private:
    void open() {
        opened_.open(name_, std::ios::binary);
        std::error_code unknown; // a pipe has no size
        const std::string cause = "cannot be opened: " + std::generic_category().message(errno);
        if (const bool is_folder = std::filesystem::is_directory(name_, unknown); is_folder || !opened_) {
            refuse_file(name_, "unreadable-file", {is_folder ? "is a directory" : cause});
        }
        if (const std::size_t size = std::filesystem::file_size(name_, unknown); !unknown) {
            check_size(size);
        }
    }

    void check_size(std::size_t size) const {
        if (size > largest_file) {
            refuse_file(name_, "past-limit", {"is larger than the limit of 2 GiB"});
        }
    }

    /// More of a long line, so that it is not measured often. False at the file's end.
    bool read_more() {
        if (in_.eof()) {
            return false;
        }
        allow_interruption();
        const std::size_t kept = unread_.size();
        buffer_.erase(0, buffer_.size() - kept);
        buffer_.resize(kept + std::clamp<std::size_t>(kept, 65536, mebibyte));
        buffer_.resize(kept + in_.read(&buffer_[kept], std::ssize(buffer_) - std::ssize(unread_)).gcount());
        unread_ = buffer_;
        if (in_.bad()) {
            refuse_file(name_, "unreadable-file", {"could not be read to its end"});
        }
        if (unread_.find('\0', kept) != std::string_view::npos) {
            refuse_file(name_, "other-format",
                        {"is not plain text (it may be UTF-16, compressed, a workbook or Parquet): save it "
                         "as text in UTF-8"});
        }
        check_size(bytes_ += unread_.size() - kept);
        return true;
    }

    std::string name_;
    std::ifstream opened_;
    std::istream& in_;
    std::size_t longest_line_;
    std::string buffer_;
    std::string_view unread_ = buffer_; ///< its end
    std::size_t number_ = 0;
    std::size_t bytes_ = 0;
    bool lacks_ending_ = false;
};

} // namespace detail
} // namespace kernbound
