/// The example programs of release 0.1.0, word for word but for where they print. Never update these.
#include "../closed_forms.hpp"

#include <kernbound/certificates.hpp>
#include <kernbound/kernbound.hpp>

#include <sstream>

TEST_CASE("release 0.1.0: first_program") {
    std::ostringstream out;
    const kb::problem problem{.family = kb::sparse_combinations(5, 1000), .margin = 0.1, .delta = 0.05};
    const kb::samples_query target{.tasks = 100, .epsilon = 0.1};
    out << "Theorem 3.3: " << kb::required_samples(kb::multitask{problem}, target) << '\n'
        << "sharp bound: " << kb::required_samples(kb::sharp_multitask{problem}, target) << '\n';
    CHECK(out.str() == "Theorem 3.3: 19929549589\n"
                       "sharp bound: 12006\n");
}

TEST_CASE("release 0.1.0: required_samples") {
    std::ostringstream out;
    const kb::multitask bound{{.family = kb::with_pseudodimension(10), .margin = 0.1}};
    const kb::count m = kb::required_samples(bound, {.tasks = 10, .epsilon = 0.1}).value();
    out << m << " samples per task\n";
    for (const kb::term& term : kb::explain(bound, {.tasks = 10, .samples = m}).terms) {
        out << "  " << term.name << ": " << term.value << '\n';
    }

    const kb::multitask narrow{{.family = kb::with_pseudodimension(10), .margin = 5e-6}};
    out << kb::required_samples<exact>(narrow, {.epsilon = 0.1}) << " at a margin of 5e-6\n";
    CHECK(out.str() == "19929541271 samples per task\n"
                       "  predictors: 0.00999997\n"
                       "  kernel: 3.36811e-08\n"
                       "  confidence: 1.75901e-10\n"
                       "27538370418945359490 at a margin of 5e-6\n");
}

TEST_CASE("release 0.1.0: single_against_multi") {
    std::ostringstream out;
    const kb::problem problem{.family = kb::gaussian_full(20), .margin = 0.1};
    const kb::comparison table = kb::compare(problem, {.tasks = 100, .epsilon = 0.1});
    const kb::comparison_row& best = *table.best();
    out << best.about.name << ": " << *best.apart.required << " samples per task apart, "
        << *best.multi_task.required << " shared\n";
    CHECK(out.str() == "sharp-multitask: 438330 samples per task apart, 26696 shared\n");
}

TEST_CASE("release 0.1.0: lifelong") {
    std::ostringstream out;
    const kb::problem problem{.family = kb::with_pseudodimension(10), .margin = 0.1};
    out << kb::required_tasks(kb::lifelong{problem}, {.samples = 1e12, .epsilon = 0.1}) << '\n'
        << kb::required_tasks(kb::sharp_lifelong{problem}, {.samples = 1e6, .epsilon = 0.1}) << '\n'
        << kb::required_tasks(kb::sharp_lifelong{problem}, {.samples = 5000, .epsilon = 0.1}) << '\n';
    CHECK(out.str() == "32106054\n"
                       "18620\n"
                       "unreachable (epsilon only approaches 0.14707)\n");
}

namespace {

struct occam {
    kb::problem problem;
    double bits;
    static constexpr kb::description about{
        .name = "occam", .source = "Hoeffding and a union", .assumes = "short predictors"};

    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        return sqrt((in.tasks * bits * log(Real(2)) - in.log_delta) / (2 * in.tasks * in.samples));
    }
};

} // namespace

TEST_CASE("release 0.1.0: own_bound") {
    std::ostringstream out;
    const occam bound{.problem = {.family = kb::fixed_kernel(), .margin = 0.1}, .bits = 256};
    out << kb::required_samples(bound, {.tasks = 10, .epsilon = 0.1}) << " samples, limit "
        << kb::limit_in_tasks(bound, {.samples = 5000}) << '\n';
    CHECK(out.str() == "8888 samples, limit 0.133209\n");
}

TEST_CASE("release 0.1.0: certify_gram") {
    std::ostringstream out;
    // Two groups of points on a line, and the classifier that compares a point with each group's mean.
    Eigen::VectorXd x(1000);
    x << Eigen::VectorXd::LinSpaced(500, -2, -0.5), Eigen::VectorXd::LinSpaced(500, 0.5, 2);
    const Eigen::VectorXd labels = x.array().sign();
    const kb::dual_weights weights{.coefficients = labels / 500, .bias = 0};

    const kb::margins from_points = kb::normalised_margins(kb::linear_kernel(), x, weights, x, labels);
    const Eigen::MatrixXd gram = x * x.transpose();
    const kb::margins from_gram = kb::normalised_margins(gram, weights, labels);

    for (const kb::margins& train : {from_points, from_gram}) {
        const kb::certificate table = kb::certify({{.train = train}});
        out << *table.best().risk << ", " << to_string(table.best().verdict) << '\n';
    }
    CHECK(out.str() == "0.0482491, informative\n"
                       "0.0482491, informative\n");
}

TEST_CASE("release 0.1.0: the tail of sharp_unequal") {
    const kb::sharp_unequal bound{.problem = {.family = kb::finite_kernels(3), .margin = 0.5},
                                  .sizes = {100, 400}};
    const kb::tail_bound<double> tail = bound.tail(kb::inputs<double>{1, 1, 1, -3, 2, 2});
    CHECK_THAT(tail.offset, close_to((2 + 1 / std::sqrt(2 * std::numbers::pi)) * (0.1 + 0.05) / 2, 1e-12));
    CHECK_THAT(tail.spread, close_to((0.01 + 0.0025) / 8, 1e-12));
    CHECK_THAT(tail.log_events, close_to(std::log(6.0), 1e-12));
}
