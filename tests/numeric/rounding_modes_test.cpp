/// Whatever computes a figure refuses a directed rounding mode. Every entry point has a line here.
#include "calculator_support.hpp"

#include <kernbound/files.hpp>
#include <kernbound/kernbound.hpp>
#include <kernbound/samples/check_samples.hpp>
#include <kernbound/test_sets.hpp>

#include <cfenv>

#define ENTRY(...)                                                                                           \
    std::pair<const char*, std::function<void()>>(#__VA_ARGS__, [&] { static_cast<void>(__VA_ARGS__); })

TEST_CASE("every entry point refuses a directed rounding mode") {
    const kb::problem problem{.family = kb::finite_kernels(16), .margin = 0.1};
    const kb::multitask bound{problem};
    const kb::capacity kernels{problem.family};
    const Eigen::MatrixXd gram = Eigen::MatrixXd::Identity(2, 2);
    const Eigen::VectorXd labels = Eigen::Vector2d(1, -1);
    const kb::dual_weights weights{labels};
    const kb::point_rows rows("rows", gram);
    const std::vector<kb::evidence> tasks{
        {.train = kb::normalised_margins(gram, weights, labels), .test = kb::outcomes{1, 10}}};
    const kb::svm_model classes = kb::read_model("tests/fixtures/multiclass.model");
    const kb::test_tally tally = kb::read_test_table("examples/digits/tasks.csv");
    std::ostringstream out;
    const kb::solver chosen = frontend::bounds().front().make(problem, {});
    const std::vector entries{
        ENTRY(chosen.answer(kb::epsilon_query{1, 100})),
        ENTRY(kb::guaranteed_epsilon(bound, {1, 100})),
        ENTRY(kb::guaranteed_log_delta(bound, {1, 100, 0.1})),
        ENTRY(kb::required_samples(bound, {1, 0.1})),
        ENTRY(kb::required_tasks(bound, {100, 0.1})),
        ENTRY(kb::limit_in_samples(bound, {1})),
        ENTRY(kb::limit_in_tasks(bound, {100})),
        ENTRY(kb::explain(bound, {1, 100})),
        ENTRY(kb::floor_epsilon(kb::floor_multitask{problem}, {1, 100})),
        ENTRY(kb::floor_samples({problem}, {1, 0.1})),
        ENTRY(kb::floor_tasks({problem}, {1, 0.1})),
        ENTRY(kb::compare(problem, {.tasks = 1, .epsilon = 0.1})),
        ENTRY(kb::sweep(out, {kb::quantity::epsilon, kb::quantity::samples, 1, 9, 2}, bound)),
        ENTRY(kb::sparse_combinations(2, 9)),
        ENTRY(kb::gaussian_rank(2, 9)),
        ENTRY(kb::parse_real("0.1", "x")),
        ENTRY(kb::log_kernel_cover(kernels, {1, 9, 0.1})),
        ENTRY(kb::log_ball_cover(kernels, {1, 9, 0.1})),
        ENTRY(kb::log_multitask_cover(kernels, {1, 9, 0.1})),
        ENTRY(kb::log_sampled_family_cover(kernels, {1, 9, 0.1})),
        ENTRY(kb::log_family_cover(kernels, {1, 0.1})),
        ENTRY(kb::lemma3_samples(kernels, {0.1, 1})),
        ENTRY(kb::appendix_samples(kernels, {0.1})),
        ENTRY(kb::test_set_bound({250, 500}, 0.05)),
        ENTRY(kb::inverse_kl({0.1, 0.2})),
        ENTRY(kb::pac_bayes_bound({.training_error = 0.1, .samples = 100, .task_bits = 10})),
        ENTRY(kb::check_gram(gram)),
        ENTRY(kb::trace_complexity(gram)),
        ENTRY(kb::trace_epsilon(gram, {0.1})),
        ENTRY(kb::estimate_complexity(gram)),
        ENTRY(kb::normalised_margins(gram, weights, labels)),
        ENTRY(kb::normalised_margins(kb::linear_kernel(), gram, weights, gram, labels)),
        ENTRY(kb::decision_values(kb::linear_kernel(), gram, weights, gram)),
        ENTRY(kb::predicted_classes(classes, rows)),
        ENTRY(kb::margins_from_scores(labels, labels)),
        ENTRY(kb::margins_from_decision_values(labels, labels, {1, 0, 1})),
        ENTRY(kb::certify(tasks)),
        ENTRY(kb::read_data("tests/fixtures/dense.train")),
        ENTRY(kb::check_samples({rows})),
        ENTRY(kb::required_test_size({0.1, 0.1})),
        ENTRY(kb::cheapest_plan(chosen, {1, 0.5})),
        ENTRY(kb::best_plan(chosen, {1, 9})),
        ENTRY(kb::plan_from_pilot(tasks, {0.1}, {}, {}, {})),
        ENTRY(kb::compression_bound({{1, 9}})),
        ENTRY(kb::next_task_bound({0.1})),
        ENTRY(kb::holdout(tally)),
        ENTRY(kb::weight_spread({classes})),
        ENTRY(kb::read_test_table("examples/digits/tasks.csv")),
        ENTRY(kb::gain_test_size({0.1, 0.2})),
        ENTRY(kb::plan_test_sets({0.1, 0.05, 0.3, 9})),
        ENTRY(kb::svm_kept_rows(gram, weights, labels, {1})),
        ENTRY(kb::pick_rows({Eigen::VectorXi::Zero(1)}, [](const kb::row_positions&) {
            return std::vector{
                kb::detail::verdicts_from_scores(Eigen::MatrixXd::Ones(1, 1), Eigen::VectorXi::Ones(1))};
        }))};
    for (const auto& [text, entry] : entries) {
        CAPTURE(text);
        CHECK(refusal_of(entry).empty());
        for (const int mode : {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO}) {
            std::fesetround(mode);
            const std::string message = refusal_of(entry);
            std::fesetround(FE_TONEAREST);
            CHECK_THAT(message, containing("FE_TONEAREST"));
        }
    }
}
