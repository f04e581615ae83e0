/// The commands that need no data.
#include "bounds.hpp"
#include "commands.hpp"

#include <kernbound/catalogue/read_questions.hpp>
#include <kernbound/report/answer.hpp>
#include <kernbound/report/budget.hpp>
#include <kernbound/report/capacity.hpp>
#include <kernbound/report/comparison.hpp>

namespace calculator {
namespace {

kb::solver one_solver(const kb::named_inputs& given) {
    if (given.has("bound")) {
        kb::find_bound(bounds(), given.text("bound")); // and not a list of them
    }
    return kb::solvers_from(bounds(), given).front();
}

} // namespace

void question_command(const invocation& call) {
    const auto unknown =
        static_cast<kb::quantity>(kb::parse_choice(call.command, kb::quantity_names, "the command"));
    const kb::solver chosen = one_solver(call.given);
    call.show(report_of(
        kb::ask(chosen, kb::query_from(call.given, unknown, chosen.about().needs.samples), bounds()),
        as_option));
}

void compare_command(const invocation& call) {
    const kb::any_query query = kb::comparison_from(call.given);
    call.show(report_of(exact_comparison(kb::whole_problem_from(call.given), query)));
}

void sweep_command(const invocation& call) {
    const kb::sweep_plan plan =
        kb::sweep_from(call.given, [&](double done) { call.progress.show("sweep", done); });
    kb::sweep(call.out, plan, kb::solvers_from(bounds(), call.given, kb::left_to_give(plan.over)));
    call.progress.clear();
    call.err << kb::with_warnings({}, call.given.remarks(), as_option).text;
}

void budget_command(const invocation& call) {
    if (!call.given.has("epsilon") && !call.given.has("budget")) {
        throw std::domain_error("plan needs --epsilon or --budget, or else --risk with a pilot's files");
    }
    call.show(report_of(kb::plan_from(one_solver(call.given), call.given, bounds()), as_option));
}

void pdim_command(const invocation& call) {
    call.show(report_of(kb::parse_family(call.given.text("family"))));
}

void cover_command(const invocation& call) {
    const kb::named_inputs& given = call.given;
    const kb::capacity kernels = kb::capacity_from(given);
    const bool on_samples = given.choice("lemma", std::array<std::string_view, 2>{"1", "2"}) == 0;
    const kb::count tasks = given.optional_whole("tasks").value_or(1);
    const kb::count samples = on_samples || given.has("samples") ? given.whole("samples") : 1;
    call.show(on_samples ? report_of(kernels, kb::sample_cover_query{tasks, samples, given.real("radius")})
                         : report_of(kernels, kb::family_cover_query{tasks, given.real("radius")}));
}

} // namespace calculator
