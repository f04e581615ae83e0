/// Which floor a row is judged against, what that proves, and the choice of rows.
#include "calculator_support.hpp"

#include <kernbound/catalogue/cite.hpp>
#include <kernbound/kernbound.hpp>

namespace {

/// m = rank * scale / epsilon^2, for tasks in one subspace.
struct own_subspace_bound {
    kb::problem problem;
    double scale;
    static constexpr kb::description about{.name = "own",
                                           .source = "",
                                           .assumes = "",
                                           .origin = kb::origin::published,
                                           .scope = kb::scope::shared_or_apart,
                                           .needs = {.rank = true},
                                           .citation = "doe2030"};

    template <class Real>
    [[nodiscard]] Real epsilon(const kb::inputs<Real>& in) const {
        const bool shares = problem.sharing == kb::sharing::shared;
        return sqrt(scale * Real(shares ? problem.rank->to_double() : 1e4) / in.samples);
    }
};

const kb::comparison_row& row_called(const std::vector<kb::comparison_row>& rows, std::string_view name) {
    const auto found = std::ranges::find(rows, name, [](const auto& row) { return row.about.name; });
    REQUIRE(found != rows.end());
    return *found;
}

kb::comparison for_a_hundred_tasks(const kb::problem& problem, const std::vector<kb::solver>& own = {}) {
    return kb::compare(problem, kb::samples_query{100, 0.1}, frontend::bounds(), own);
}

kb::comparison only(const kb::problem& problem, std::initializer_list<std::string_view> names) {
    std::vector<kb::solver> chosen;
    for (const std::string_view name : names) {
        chosen.push_back(kb::find_bound(frontend::bounds(), name).make(problem, {}));
    }
    return kb::compare_only(problem, kb::samples_query{100, 0.1}, chosen, frontend::bounds());
}

} // namespace

TEST_CASE("a saving is proved only below the floor for tasks apart") {
    const kb::comparison list = for_a_hundred_tasks({.family = kb::finite_kernels(1e6), .margin = 0.25});
    CHECK_THAT(row_called(list.learner_rows, "one-pass").proved_saving.value(),
               close_to(1 - 91.0 / 108, 1e-12));
    CHECK_FALSE(row_called(list.learner_rows, "picking-svm").proved_saving);
    CHECK_FALSE(list.best()->proved_saving);

    kb::problem near_mean{.family = kb::fixed_kernel(), .margin = 0.1, .spread = 0.3};
    CHECK_THAT(row_called(for_a_hundred_tasks(near_mean).related_rows, "shared-mean").proved_saving.value(),
               close_to(1 - 1692.0 / 5688, 1e-12));
    const kb::comparison gaps = kb::compare(near_mean, kb::epsilon_query{100, 5000}, frontend::bounds());
    CHECK_FALSE(row_called(gaps.related_rows, "shared-mean").proved_saving);
    near_mean.top_eigenvalue = 0.5;
    CHECK_FALSE(row_called(for_a_hundred_tasks(near_mean).related_rows, "shared-mean").proved_saving);
}

TEST_CASE("a top eigenvalue lowers the bounds that read it, and is warned of if few points have the margin") {
    kb::problem problem{.family = kb::fixed_kernel(), .margin = 0.1, .rank = 5, .top_eigenvalue = 0.01};
    const kb::comparison table = for_a_hundred_tasks(problem);
    CHECK(row_called(table.related_rows, "maurer-linear").multi_task.required == 18218);
    CHECK((!table.floor && table.other_floors.empty()));
    CHECK_CAUSE("not-covered", kb::floor_samples(kb::floor_shared_subspace{problem}, {100, 0.1}));
    CHECK(kb::detail::remarks_on(problem).diagnostics.empty());
    problem.top_eigenvalue = 0.001; // k mu rho^2 = 1/2
    CHECK(kb::detail::remarks_on(problem).diagnostics.at(0).code == "margin-out-of-reach");
}

TEST_CASE("a bound of one's own is judged against the floor of its class, and proves no saving") {
    kb::problem problem{.family = kb::fixed_kernel(), .margin = 0.1, .rank = 5};
    const auto row_at = [&](double scale) {
        const kb::solver own = kb::make_solver(own_subspace_bound{problem, scale});
        return row_called(for_a_hundred_tasks(problem, {own}).related_rows, "own");
    };
    // The floor is 282 for this class, and 5,688 for all predictors.
    CHECK(row_at(1.001).multi_task.required == 501);
    CHECK(row_at(1.001).floor_name == "floor-shared-subspace");
    CHECK_FALSE(row_at(1.001).impossible);
    CHECK_FALSE(row_at(1.001).proved_saving);
    CHECK(row_at(0.5).impossible);

    const kb::sweep_plan over_rank{kb::quantity::samples, kb::quantity::rank, 1, 7, 2, {}, {}, 0.1};
    CHECK(kb::sweep_cells(over_rank, own_subspace_bound{problem, 1.001}).columns[0][1].required == 701);
    problem.rank.reset();
    CHECK_CAUSE("not-covered", kb::required_samples(own_subspace_bound{problem, 1}, {1, 0.1}));
}

TEST_CASE("chosen rows stand alone, and are still judged") {
    const kb::problem problem{.family = kb::fixed_kernel(), .margin = 0.1, .spread = 0.3};
    const kb::comparison two = only(problem, {"mohri", "shared-mean"});
    CHECK(kb::report_of(two).table.rows.size() == 1 + 2);
    CHECK(two.rows.at(0).multi_task.required == 48178);
    CHECK(two.related_rows.at(0).proved_saving > 0.7);
    CHECK(only(problem, {"floor-multitask", "mohri"}).floor.value().apart.required == 5688);
    CHECK_CAUSE("not-covered", only(problem, {"cortes"}));
    CHECK_CAUSE("not-comparable", only(problem, {"sharp-lifelong"}));
    CHECK_CAUSE("not-comparable", only(problem, {"floor-learner", "mohri"}));
}

TEST_CASE("LaTeX names a published row by its authors and year, and cites what cite() prints") {
    const kb::problem problem{.family = kb::fixed_kernel(), .margin = 0.1, .rank = 5};
    const kb::solver own = kb::make_solver(own_subspace_bound{problem, 1});
    const std::string latex = kb::to_latex(kb::report_of(for_a_hundred_tasks(problem, {own})).table);
    CHECK_THAT(latex, containing(R"(Pontil and Maurer (2013)~\cite{pontil2013})") &&
                          containing(R"(\cite{srebro2006,hussain2011})") &&
                          containing(R"(shared-subspace~\cite{kernbound})") &&
                          containing(R"(own~\cite{doe2030})"));
    for (const kb::bound_entry& entry : frontend::bounds()) {
        for (const std::string_view key : kb::detail::split(entry.about.citation, ' ')) {
            CHECK_THAT(kb::cite(entry.about.name), containing(joined({"{", key, ","})));
        }
    }
}

TEST_CASE("the calculator chooses rows, and takes a top eigenvalue") {
    const std::string question = " --family fixed --tasks 100 --epsilon 0.1 ";
    const json chosen = run_json("compare --margin 0.1 --bound mohri --bound svm,floor-learner" + question);
    CHECK(chosen["rows"].size() == 1);
    CHECK(chosen["learner_rows"].size() == 2);
    CHECK(run_json("compare --lipschitz 10 --bound rademacher-lipschitz" + question)["rows"][0]["apart"] ==
          "77273");
    CHECK_THAT(run("compare --margin 0.1 --bound sharp-unequal" + question),
               refusing("not-comparable sharp-unequal"));

    const std::string subspace = question + "--margin 0.1 --rank 5 --bound ";
    CHECK(run_json("samples --top-eigenvalue 0.01" + subspace + "maurer-linear")["samples"] == "18218");
    CHECK(run_json("samples --top-eigenvalue 0.001" + subspace + "maurer-linear")["diagnostics"][0]["code"] ==
          "margin-out-of-reach");
    CHECK_THAT(run("samples --top-eigenvalue 0.01" + subspace + "shared-subspace"),
               refusing("inputs-conflict --top-eigenvalue"));
    CHECK(run("sweep --solve samples --over top-eigenvalue --from 0.01 --to 1 --points 2" + subspace +
              "pontil-maurer")
              .out == "top-eigenvalue,pontil-maurer\n0.01,1067094\n1,2110088\n");
}

TEST_CASE("an answer is short, and keeps what was assumed; the source and the terms are among its details") {
    const kb::solver bound = kb::make_solver(kb::maurer_linear{
        {.family = kb::fixed_kernel(), .margin = 0.1, .rank = 5, .top_eigenvalue = 0.0123}});
    const kb::report shown = kb::report_of(kb::ask(bound, kb::samples_query{100, 0.1}));
    CHECK(kb::detail::lines_of(shown.text).size() <= 5);
    CHECK_THAT(shown.text,
               containing(bound.about().claim) && containing(bound.about().assumes) && containing("0.0123"));
    CHECK_THAT(shown.details, containing(bound.about().source));

    const kb::report table =
        kb::report_of(for_a_hundred_tasks({.family = kb::finite_kernels(9), .margin = 0.1}));
    CHECK(kb::detail::lines_of(table.text).size() <= table.table.rows.size() + 7);
    CHECK_THAT(table.details,
               containing(kb::one_pass::about.claim) && containing(kb::floor_learner::about.assumes));
}
