#include "support.hpp"

#include <kernbound/certificates/gram_bounds.hpp>
#include <kernbound/models/margins.hpp>

namespace {

Eigen::MatrixXd random_matrix(random_source& random, Eigen::Index rows, Eigen::Index columns) {
    Eigen::MatrixXd matrix(rows, columns);
    for (double& entry : matrix.reshaped()) {
        entry = random.below(4) == 0 ? 0 : random.uniform(-1, 1);
    }
    return matrix;
}

long double kernel_value(const kb::kernel& kernel, const Eigen::MatrixXd& a, Eigen::Index i,
                         const Eigen::MatrixXd& b, Eigen::Index j) {
    long double product = 0;
    long double distance = 0;
    for (Eigen::Index k = 0; k < a.cols(); ++k) {
        const long double x = a(i, k);
        product += x * b(j, k);
        distance += (x - b(j, k)) * (x - b(j, k));
    }
    const auto& [degree, gamma, coef0] = kernel.parameters();
    return kernel.kind() == kb::kernel::form::rbf ? std::exp(-gamma * distance)
                                                  : std::pow(gamma * product + coef0, degree);
}

struct direct_model {
    kb::kernel kernel;
    Eigen::MatrixXd support;
    kb::dual_weights weights;

    [[nodiscard]] long double without_bias(const Eigen::MatrixXd& points, Eigen::Index i) const {
        long double sum = 0;
        for (Eigen::Index j = 0; j < support.rows(); ++j) {
            sum += weights.coefficients(j) * kernel_value(kernel, points, i, support, j);
        }
        return sum;
    }

    void check(const std::vector<kb::margins>& all, const Eigen::MatrixXd& points,
               const Eigen::VectorXd& labels) const {
        long double squared = 0;
        for (Eigen::Index j = 0; j < support.rows(); ++j) {
            squared += weights.coefficients(j) * without_bias(support, j);
        }
        Eigen::VectorXd truth(points.rows());
        for (Eigen::Index i = 0; i < points.rows(); ++i) {
            truth(i) = static_cast<double>(labels(i) * (without_bias(points, i) + weights.bias) /
                                           std::sqrt((squared + weights.bias * weights.bias) *
                                                     (kernel_value(kernel, points, i, points, i) + 1)));
        }
        for (const kb::margins& found : all) {
            CHECK_THAT(*found.weight_norm(), close_to(static_cast<double>(std::sqrt(squared)), 1e-11));
            CHECK((found.values() - truth).cwiseAbs().maxCoeff() < 1e-9);
            CHECK((found.values().cwiseAbs() - truth.cwiseAbs()).maxCoeff() <= found.rounding());
            CHECK(found.errors() == (truth.array() < 0).count());
        }
    }
};

} // namespace

TEST_CASE("margins and norms agree with a direct computation") {
    random_source random(20);
    const Eigen::MatrixXd points = random_matrix(random, 270, 3); // more than one block
    const Eigen::VectorXd labels =
        random_matrix(random, 270, 1).unaryExpr([](double x) { return x > 0 ? 1.0 : -1.0; });
    const Eigen::SparseMatrix<double> sparse = points.sparseView();
    for (const kb::kernel& kernel :
         {kb::linear_kernel(), kb::polynomial_kernel({.degree = 3, .gamma = 0.5, .coef0 = 1}),
          kb::rbf_kernel(0.8)}) {
        const direct_model model{kernel, points, {random_matrix(random, 270, 1), 0.7}};
        const Eigen::MatrixXd gram =
            Eigen::MatrixXd::NullaryExpr(270, 270, [&](Eigen::Index i, Eigen::Index j) {
                return static_cast<double>(kernel_value(kernel, points, i, points, j));
            });
        const Eigen::Map<const Eigen::MatrixXd> map(points.data(), 270, 3);
        model.check({kb::normalised_margins(kernel, map, model.weights, 2 * map - points, labels),
                     kb::normalised_margins(kernel, sparse, model.weights, sparse, labels),
                     kb::normalised_margins(gram, model.weights, labels)},
                    points, labels);
        const Eigen::MatrixXd others =
            random_matrix(random, 270, 3); // the support vectors are not among these
        model.check({kb::normalised_margins(kernel, points, model.weights, others, labels)}, others, labels);
    }
}

TEST_CASE("distances stay accurate far from the origin") {
    const Eigen::MatrixXd support = (Eigen::MatrixXd(2, 1) << 1e8, -1e8).finished();
    const Eigen::MatrixXd point = Eigen::MatrixXd::Constant(1, 1, 1e8 + 0.5);
    const kb::dual_weights weights{Eigen::VectorXd::Ones(2), 0};
    CHECK_THAT(kb::decision_values(kb::rbf_kernel(1), support, weights, point)(0),
               close_to(0.778800783071, 1e-12));
    const Eigen::SparseMatrix<double> sparse_support = support.sparseView();
    const Eigen::SparseMatrix<double> sparse_point = point.sparseView();
    CHECK_THAT(kb::decision_values(kb::rbf_kernel(1), sparse_support, weights, sparse_point)(0),
               close_to(0.778800783071, 1e-12));
}

TEST_CASE("a year among the features is subtracted directly, and loses no digits") {
    random_source random(22);
    Eigen::MatrixXd points = random_matrix(random, 70, 5);
    points.col(1).array() += 2021;
    points.col(3) =
        points.col(3).unaryExpr([](double x) { return x == 0 ? 0 : 1.7e9 + x; }); // a time, or missing
    points(0, 4) = 1e6;                                                           // too rare to be set aside
    const Eigen::SparseMatrix<double> sparse = points.sparseView();
    CHECK(kb::detail::offset_features(kb::detail::source_of(points), 0.5) == std::vector<Eigen::Index>{1, 3});
    CHECK(kb::detail::offset_features(kb::detail::source_of(sparse), 0.5) == std::vector<Eigen::Index>{1, 3});
    const direct_model model{kb::rbf_kernel(0.5), points, {random_matrix(random, 70, 1), 0.7}};
    const Eigen::VectorXd labels = Eigen::VectorXd::Ones(70);
    model.check({kb::normalised_margins(model.kernel, points, model.weights, points, labels),
                 kb::normalised_margins(model.kernel, sparse, model.weights, sparse, labels)},
                points, labels);
}

TEST_CASE("dense rows may have every feature far from 0") {
    random_source random(23);
    const Eigen::MatrixXd points = random_matrix(random, 12, 70).array() + 2021;
    CHECK(kb::detail::offset_features(kb::detail::source_of(points), 0.01).size() == 70);
    const direct_model model{kb::rbf_kernel(0.01), points, {random_matrix(random, 12, 1), 0.7}};
    const Eigen::VectorXd labels = Eigen::VectorXd::Ones(12);
    model.check({kb::normalised_margins(model.kernel, points, model.weights, points, labels)}, points,
                labels);
}

TEST_CASE("a norm that is lost to cancellation is not underestimated") {
    const Eigen::MatrixXd support =
        (Eigen::MatrixXd(2, 1) << 0, 1e-9).finished(); // |w|^2 = 2, but K rounds to all ones
    const kb::dual_weights weights{(Eigen::VectorXd(2) << 1e9, -1e9).finished(), 0.01};
    const kb::margins found =
        kb::normalised_margins(kb::rbf_kernel(1), support, weights, support, Eigen::VectorXd::Ones(2));
    CHECK(found.values().maxCoeff() - found.rounding() <= 0.005);
}

TEST_CASE("a norm that is lost to underflow is not underestimated") {
    const Eigen::VectorXd ones =
        Eigen::VectorXd::Ones(4); // four orthogonal points: every exact margin is below 1/2
    for (const auto& [length, weight] : {std::pair{1.0, 1e-170}, {1e-170, 1e170}, {1e-100, 1e-100}}) {
        const Eigen::MatrixXd points = length * Eigen::MatrixXd::Identity(4, 4);
        const kb::dual_weights weights{weight * ones, 0};
        for (const kb::margins& found :
             {kb::normalised_margins(kb::linear_kernel(), points, weights, points, ones),
              kb::normalised_margins(kb::polynomial_kernel({.degree = 1}), points, weights, points, ones),
              kb::normalised_margins(Eigen::MatrixXd(points * points), weights, ones)}) {
            CHECK(found.values().maxCoeff() - found.rounding() <= length / 2);
        }
    }
}

TEST_CASE("bad models and labels are refused") {
    const Eigen::VectorXd far = Eigen::VectorXd::Constant(1, 9e153);
    CHECK_REFUSED_AS("out-of-range",
                     kb::decision_values(kb::rbf_kernel(1e-308), far, {far.cwiseSign(), 0}, -far));
    const Eigen::MatrixXd points = Eigen::MatrixXd::Identity(2, 2);
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(2);
    const auto margins = [](const Eigen::MatrixXd& support, const Eigen::VectorXd& alpha,
                            const Eigen::MatrixXd& x, const Eigen::VectorXd& y) {
        return kb::normalised_margins(kb::linear_kernel(), support, {alpha, 0}, x, y);
    };
    CHECK_REFUSED_AS("out-of-range", margins(points, ones, points, Eigen::VectorXd::Zero(2)));
    CHECK_REFUSED_AS("out-of-range", margins(points, ones, points, Eigen::VectorXd::Ones(3)));
    CHECK_REFUSED_AS("out-of-range", margins(points, Eigen::VectorXd::Ones(3), points, ones));
    CHECK_REFUSED_AS("out-of-range", margins(points, ones, Eigen::MatrixXd::Ones(2, 3), ones));
    CHECK_REFUSED_AS("out-of-range", margins(points, ones, points * std::nan(""), ones));
    CHECK_REFUSED_AS("out-of-range", kb::polynomial_kernel({.coef0 = -1}));
    CHECK_REFUSED_AS("out-of-range", kb::margins_from_scores(2 * ones, ones));
    CHECK_REFUSED_AS("out-of-range", kb::margins_from_scores(Eigen::VectorXd(), Eigen::VectorXd()));
    CHECK(kb::decision_values(kb::rbf_kernel(1), Eigen::MatrixXd(0, 2), {Eigen::VectorXd(), 3}, points) ==
          3 * ones);
    CHECK(margins(points, Eigen::VectorXd::Zero(2), points, ones).values().isZero(0));
    CHECK(kb::margins_from_scores(Eigen::VectorXd::Zero(2), -ones).errors() == 2);
}

TEST_CASE("a matrix that is no Gram matrix is refused with the reason") {
    CHECK_REFUSED_AS("not-a-gram-matrix", kb::check_gram(Eigen::MatrixXd(Eigen::MatrixXd::Ones(2, 3))));
    CHECK_REFUSED_AS("not-a-gram-matrix",
                     kb::check_gram(Eigen::MatrixXd(Eigen::MatrixXd::Constant(2, 2, std::nan("")))));
    CHECK_REFUSED_AS("not-a-gram-matrix",
                     kb::check_gram((Eigen::MatrixXd(2, 2) << 1, 0.5, 0.4, 1).finished()));
    const auto margin_with = [](double asymmetry) { // as from distances that cancel
        const Eigen::VectorXd signs = Eigen::Vector2d(1, -1);
        return kb::normalised_margins((Eigen::MatrixXd(2, 2) << 1, 0.5, 0.5 - asymmetry, 1).finished(),
                                      kb::dual_weights{signs}, signs)
            .values()[1];
    };
    CHECK(margin_with(1e-10) < margin_with(0));
    CHECK_THAT(margin_with(1e-10), close_to(margin_with(0), 1e-8));
    CHECK_REFUSED_AS("not-a-gram-matrix", kb::check_gram((Eigen::MatrixXd(2, 2) << 1, 2, 2, 1).finished()));
    Eigen::MatrixXd hidden =
        Eigen::MatrixXd::Identity(300, 300); // every block and every pair is fine; the whole is not
    hidden(0, 299) = hidden(299, 0) = hidden(1, 299) = hidden(299, 1) = 0.9;
    CHECK_REFUSED_AS("not-a-gram-matrix", kb::trace_complexity(hidden));

    random_source random(21);
    const Eigen::MatrixXd points = random_matrix(random, 300, 2);
    CHECK_NOTHROW(kb::check_gram(Eigen::MatrixXd(points * points.transpose())));
}

TEST_CASE("Rademacher complexity from a Gram matrix") {
    const Eigen::MatrixXd ones = Eigen::MatrixXd::Ones(4, 4);
    CHECK_THAT(kb::trace_complexity(ones, 3), just_above(1.5));
    const kb::complexity_estimate estimate =
        kb::estimate_complexity(ones, {.norm = 3, .draws = 4000, .seed = 1});
    CHECK(std::abs(estimate.mean - 3 * 1.5 / 4) < 4 * estimate.standard_error); // E|sum of 4 signs| = 1.5
    CHECK_THAT(estimate.standard_error, close_to(0.75 * std::sqrt(1.75 / 4000), 0.05));
    CHECK(kb::estimate_complexity(ones, {.norm = 3, .draws = 4000, .seed = 1}).mean == estimate.mean);
    CHECK_THAT(
        kb::trace_epsilon(Eigen::MatrixXd(Eigen::MatrixXd::Identity(100, 100)), {.margin = 0.5}).value(),
        close_to(0.4 + 3 * std::sqrt(std::log(40) / 200), 1e-12));
}

TEST_CASE("a value of 0 answers -1 as LIBSVM's, and is wrong as a score") {
    const Eigen::Vector4d values(0.5, 0, 0, -2);
    const Eigen::Vector4d labels(1, -1, 1, 1);
    CHECK(kb::count_errors(values, labels).errors == 2);
    CHECK(kb::count_score_errors(values, labels).errors == 3);
    CHECK(kb::count_errors(values, labels).samples == 4);
}
