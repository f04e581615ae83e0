/// LIBSVM's data and model files.
#pragma once

#include "text_file.hpp"

#include <kernbound/certificates/kernel.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace calculator {

struct feature {
    std::uint64_t index;
    double value;
};

/// Lines of the form "number index:value index:value ...". Zero values are left out.
class libsvm_rows {
public:
    /// `leader` says what the first number is, for errors.
    void read_line(const text_file& file, std::string_view line, std::string_view leader);

    [[nodiscard]] std::size_t size() const { return leaders_.size(); }
    [[nodiscard]] const std::vector<double>& leaders() const { return leaders_; }
    [[nodiscard]] const std::vector<feature>& features() const { return features_; }

    [[nodiscard]] std::span<const feature> operator[](std::size_t row) const {
        return std::span(features_).subspan(starts_[row], starts_[row + 1] - starts_[row]);
    }

    /// These two count zero values as well.
    [[nodiscard]] bool has_index_zero() const { return has_index_zero_; }
    [[nodiscard]] std::uint64_t largest_index() const { return largest_index_; }

private:
    std::vector<double> leaders_;
    std::vector<std::size_t> starts_{0};
    std::vector<feature> features_;
    bool has_index_zero_ = false;
    std::uint64_t largest_index_ = 0;
};

struct libsvm_model {
    std::string path;
    kernbound::kernel kernel;
    double bias;                  ///< -rho
    std::array<double, 2> labels; ///< f > 0 means the first
    libsvm_rows support;          ///< led by their coefficients
    bool has_probabilities;
    bool ends_in_newline;
};

struct libsvm_data {
    std::string path;
    libsvm_rows points; ///< led by their labels
};

libsvm_model read_model(const std::string& path);

/// Refuses labels that the model does not know.
libsvm_data read_data(const std::string& path, const libsvm_model& model);

} // namespace calculator
