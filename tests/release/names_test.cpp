/// A program of release 0.2.0, which uses the names in its C++ reference. Never update it.
#include "../support.hpp"

#include <kernbound/files.hpp>
#include <kernbound/kernbound.hpp>

#include <sstream>

namespace release_0_2 {

// NOLINTBEGIN(misc-unused-using-decls): that they compile is the test
using kb::allocation, kb::answered, kb::any_query, kb::appendix_query, kb::appendix_samples, kb::ball_radius,
    kb::best_risk, kb::bound_entry, kb::bound_parameter, kb::budget_plan, kb::budget_query, kb::capacity,
    kb::certificate_row, kb::check_gram, kb::choice_options, kb::complexity_estimate, kb::compressed_task,
    kb::convex_combinations, kb::cortes, kb::count_errors, kb::count_score_errors, kb::cover_form_names,
    kb::environment, kb::error_rates, kb::estimate_complexity, kb::failure_probability, kb::family_catalogue,
    kb::family_cover_query, kb::family_entry, kb::family_forms, kb::feature, kb::feature_row,
    kb::floor_epsilon, kb::floor_learner, kb::floor_lifelong, kb::floor_multitask, kb::floor_samples,
    kb::floor_tasks, kb::forecast_row, kb::gaussian_diagonal, kb::gaussian_rank, kb::guaranteed_log_delta,
    kb::inverse_kl, kb::kl_query, kb::labelled_points, kb::labelled_scores, kb::lemma3_query,
    kb::lemma3_samples, kb::lifelong_erm, kb::limit_in_samples, kb::linear_combinations, kb::log_ball_cover,
    kb::log_base_names, kb::log_family_cover, kb::log_kernel_cover, kb::log_multitask_cover,
    kb::log_sampled_family_cover, kb::lower_limit, kb::margins_from_decision_values, kb::mohri,
    kb::monte_carlo_options, kb::multitask_erm, kb::needed_inputs, kb::nested, kb::next_task_options,
    kb::parameter_value, kb::pick_options, kb::pick_rows, kb::pick_to_learn, kb::picked_model,
    kb::picked_rows, kb::pilot_query, kb::plan_from_pilot, kb::polynomial_kernel, kb::polynomial_parameters,
    kb::printable, kb::progress_callback, kb::quantity_names, kb::rademacher_hinge, kb::rademacher_lipschitz,
    kb::real_interval, kb::record, kb::row_positions, kb::row_verdicts, kb::sample_cover_query,
    kb::sample_sets, kb::samples_limit_query, kb::score_columns, kb::score_scale, kb::sides_from_problem,
    kb::study_progress, kb::svm_c, kb::svm_options, kb::sweep, kb::target_query, kb::task_summary,
    kb::tasks_limit_query, kb::test_size_query, kb::text_source, kb::text_table, kb::thread_count,
    kb::to_interval, kb::trace_complexity, kb::trace_epsilon, kb::trace_query, kb::training_loss,
    kb::training_set, kb::vector_view, kb::verdicts_from_scores, kb::version, kb::widest_margin;
// NOLINTEND(misc-unused-using-decls)

struct own {
    kb::problem problem;

    static constexpr std::string_view words = "true error <= training margin error + epsilon";
    static constexpr kb::description about{"own",
                                           "none",
                                           "nothing",
                                           words,
                                           kb::origin::user,
                                           kb::scope::shared,
                                           1,
                                           {true, true, true, false},
                                           "",
                                           kb::training_loss::margin_error,
                                           ""};

    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        return sqrt(-in.log_delta / in.samples);
    }
};

TEST_CASE("release 0.2.0: plans, the catalogue and reports") {
    const kb::problem problem{
        kb::parse_family("finite:5"), 0.25, 1, 1, 0.05, 2, kb::sharing::shared, kb::log_base::two,
        kb::cover_form::printed,      1,    0};
    const kb::solver bound = kb::find_bound(kb::bound_catalogue(), "svm-lifelong").make(problem, {});
    CHECK(kb::cheapest_plan(bound, {200, 0.1}).best->cost <= 46'472);
    CHECK(kb::best_plan(kb::svm_lifelong{problem}, {200, 46'472}).best->epsilon <= 0.1);
    const kb::answered asked = kb::ask(bound, kb::tasks_query{428, 0.1});
    CHECK(*asked.answer.required <= 74);
    const kb::report shown = kb::report_of(asked);
    CHECK(shown.fields.front().name == "status");
    CHECK(std::get<std::string>(shown.fields.front().value) == "ok");

    kb::comparison table = kb::compare(problem, {.tasks = 100, .epsilon = 0.01});
    kb::add_to_comparison(table, kb::make_solver(own{problem}));
    CHECK(table.rows.back().impossible);
    const std::string_view claim = table.rows.back().about.claim;
    CHECK(claim == own::words);
    CHECK(std::string(own::about.claim).size() == own::about.claim.size());
    CHECK(kb::to_latex(kb::report_of(table).table).find("\\toprule") != std::string::npos);

    const kb::sweep_plan plan{kb::quantity::samples, kb::quantity::tasks, 1, 100, 3, {}, {}, 0.1, {}, true,
                              kb::all_cores()};
    const kb::sweep_table cells = kb::sweep_cells(plan, kb::svm{problem});
    CHECK(cells.names == std::vector<std::string>{"svm", "svm-apart"});
    CHECK(kb::report_of(plan, cells).table.rows.size() == 4);
    kb::answer_each(
        bound, 1,
        [](std::size_t) {
            return kb::tasks_query{428, 0.1};
        },
        [&](std::size_t, const kb::cell& answer) { CHECK(answer.required == asked.answer.required); });
    CHECK(kb::parse_real("0.5", "it") == 0.5);
    CHECK(kb::parse_choice("e", kb::log_base_names, "it") == 1);
    CHECK(kb::bibtex().size() > kb::cite("svm").size());
}

TEST_CASE("release 0.2.0: certificates from counts") {
    CHECK(kb::compression_bound({{10, 100}}, {0.05, 1, kb::sharing::shared}) <= 0.20515);
    CHECK(kb::next_task_bound(std::vector(20, 0.0), {0.05, 1}) <= 0.21776);
    CHECK(kb::required_test_size({0.05, 0.02, 0.05}) <= 461);
    for (const kb::report& each :
         {kb::holdout_report({1, 9}, 0.1), kb::compression_report({{1, 9}}, {}),
          kb::next_task_report({0.1}, {}, {{"a warning"}, {"a note"}}), kb::test_size_report({0.1, 0.1})}) {
        CHECK(each.fields.back().name == "version");
    }
}

TEST_CASE("release 0.2.0: studies, and tasks that only count") {
    const kb::svm_model model = kb::read_model("examples/digits/0v6.model");
    const kb::labelled_points train = kb::read_data("examples/digits/0v6.train");
    CHECK(model.kind == kb::svm_model::form::c_svc);
    CHECK(kb::decision_values(model, train.points).size() ==
          kb::predicted_classes(model, train.points).size());
    CHECK(kb::check_samples({train.points}, kb::sample_kind::points).empty());

    kb::study study = kb::study_of_models({{model, train, {}, 1.0}}, {}, 1);
    study.tasks[0].test = {0, 100};
    study.remarks.add({{"a warning"}, {"a note"}});
    const kb::certify_options options{0.05, 5, kb::sharing::shared, 1, {}, {}, true};
    const kb::certificate table = study.certify(options);
    CHECK(table.warnings == std::vector<std::string>{"a warning"});
    CHECK(table.summaries[0].kept->rows == study.tasks[0].kept->rows);
    CHECK(table.next_task.has_value());
    std::size_t row = 0;
    for (const auto function : {kb::multitask_risk, kb::rademacher_risk, kb::sharp_multitask_risk,
                                kb::pac_bayes_risk, kb::holdout_risk, kb::support_vector_risk}) {
        CHECK(function(study.tasks, options).risk == table.rows[row++].risk);
    }
    CHECK(table.best().risk <= 0.0429);
    CHECK_FALSE(study.plan({0.5, {}, {}}, {}).from_test_sets);

    const Eigen::Vector3i classes(0, 1, 2);
    const kb::task counted{
        kb::without_margins(Eigen::Vector3i(0, 1, 1), classes, "why"), {{1, 9}}, "name", {}, {}};
    CHECK(counted.train.errors() == 1);
    CHECK(kb::certify({counted}).rows[0].note == "why");

    std::istringstream scores("a,b\n1,0.5\n0,0.25\n");
    CHECK(kb::study_of_scores({{kb::read_scores({scores, "name"}, {"a", "b"}), {}, {}}})
              .tasks[0]
              .train.errors() == 1);
    std::istringstream rates("0.25\n");
    CHECK(kb::read_rates(rates).rates == std::vector{0.25});
}

TEST_CASE("release 0.2.0: models in memory") {
    const Eigen::MatrixXd points = Eigen::Vector2d(1, -1);
    const Eigen::MatrixXd gram = points * points.transpose();
    const Eigen::VectorXd labels = points;
    const Eigen::VectorXi classes = Eigen::Vector2i(0, 1);
    const kb::dual_weights weights{labels / 2, 0};
    const kb::precomputed_model model{{0, 1},
                                      kb::pairwise_weights{labels / 2, Eigen::VectorXd::Zero(1), {1, 1}}};
    const kb::svm_options options{1, 1000, 1, {}, 1};
    CHECK(kb::decision_values(kb::linear_kernel(), points, weights, points, {}, 1) == labels);
    CHECK(kb::decision_values(gram, model) == labels);
    CHECK(kb::predicted_classes(kb::rbf_kernel(1), points, model.weights, points) == classes);
    CHECK(kb::predicted_classes(gram, model) == classes);
    for (const kb::kept_rows& kept :
         {kb::svm_kept_rows(kb::linear_kernel(), points, weights, points, labels, options),
          kb::svm_kept_rows(kb::linear_kernel(), points, model.weights, points, classes, options),
          kb::svm_kept_rows(gram, weights, labels, options),
          kb::svm_kept_rows(gram, model.support, model.weights, classes, options),
          *kb::task_from_gram(gram, model, classes, options).kept}) {
        CHECK(kept.rows == 2);
    }
    kb::point_rows built("built");
    built.add(0, 1);
    built.end_row();
    for (const kb::point_rows& rows :
         {built, kb::point_rows("copy", points), kb::point_rows::view_of("view", points)}) {
        CHECK(rows[0][0].value == 1);
    }
}

} // namespace release_0_2
