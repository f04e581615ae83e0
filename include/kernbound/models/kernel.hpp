/// kb::rbf_kernel(0.25);   kb::polynomial_kernel({.degree = 3, .gamma = 0.1, .coef0 = 1});
///
/// The kernels that a model can be evaluated under, with LIBSVM's parameters. All are positive semi-definite.
#pragma once

#include <kernbound/numeric/checks.hpp>

namespace kernbound {

struct polynomial_parameters {
    int degree = 3;
    double gamma = 1;
    double coef0 = 0;

    friend bool operator==(const polynomial_parameters&, const polynomial_parameters&) = default;
};

class kernel {
public:
    enum class form { linear, polynomial, rbf };

    [[nodiscard]] form kind() const { return kind_; }
    [[nodiscard]] const polynomial_parameters& parameters() const { return parameters_; }

    friend bool operator==(const kernel&, const kernel&) = default;
    friend kernel linear_kernel();
    friend kernel polynomial_kernel(const polynomial_parameters& parameters);
    friend kernel rbf_kernel(double gamma);

private:
    kernel(form kind, const polynomial_parameters& parameters) : kind_(kind), parameters_(parameters) {}

    form kind_;
    polynomial_parameters parameters_;
};

/// <x, z>
inline kernel linear_kernel() {
    return {kernel::form::linear, {.degree = 1}};
}

/// (gamma <x, z> + coef0)^degree
inline kernel polynomial_kernel(const polynomial_parameters& parameters) {
    constexpr std::string_view range = "finite and at least 0, or the kernel is not positive semi-definite";
    detail::require(parameters.degree >= 0 && parameters.degree <= 1000, "degree", parameters.degree,
                    "from 0 to 1000");
    detail::require(parameters.gamma >= 0 && std::isfinite(parameters.gamma), "gamma", parameters.gamma,
                    range);
    detail::require(parameters.coef0 >= 0 && std::isfinite(parameters.coef0), "coef0", parameters.coef0,
                    range);
    return {kernel::form::polynomial, parameters};
}

/// exp(-gamma |x - z|^2)
inline kernel rbf_kernel(double gamma) {
    return {kernel::form::rbf, {.degree = 1, .gamma = detail::check_non_negative("gamma", gamma)}};
}

} // namespace kernbound
