/// The commands that ask one bound for one number: epsilon, delta, samples and tasks.
#include "bounds.hpp"
#include "cell_json.hpp"
#include "commands.hpp"

#include <kernbound/numeric/text_table.hpp>
#include <kernbound/questions/wording.hpp>

namespace calculator {
namespace {

using kb::detail::counted, kb::detail::rounded_text, kb::detail::to_text, kb::detail::toward;

/// A question and, once it is asked, its answer.
struct question {
    kb::solver solver;
    std::string unknown; ///< the command's name
    std::optional<kb::count> tasks = {};
    std::optional<kb::count> samples = {};
    std::optional<double> epsilon = {};
    kb::cell answer = {};
    std::string sizes = {}; ///< for sharp-unequal, where samples and tasks multiply the list

    [[nodiscard]] int sides() const { return kb::detail::sides_used(solver.about(), solver.problem); }

    [[nodiscard]] std::string samples_text(kb::count number) const {
        return sizes.empty() ? counted(number, "sample") + " per task"
                             : kb::detail::grouped(number) + " times the given sizes";
    }

    [[nodiscard]] std::string tasks_text(kb::count number) const {
        return sizes.empty() ? counted(number, "task")
                             : counted(number, "set") + " of tasks with sizes " + sizes;
    }

    /// The terms at the answer, or where a vacuous bound was evaluated.
    [[nodiscard]] kb::explanation parts() const {
        if (answer.status == kb::status::unreachable) {
            return {};
        }
        return solver.explain({.tasks = tasks ? *tasks : *answer.required,
                               .samples = samples ? *samples : *answer.required,
                               .epsilon = unknown == "delta" ? epsilon : std::nullopt});
    }
};

std::string headline(const question& asked) {
    const kb::cell& answer = asked.answer;
    if (answer.status == kb::status::vacuous) {
        return "Vacuous: " + asked.unknown + " reaches 1, so this bound says nothing here.";
    }
    if (answer.status == kb::status::unreachable) {
        return "Unreachable: " + kb::detail::limit_text(*answer.limit, asked.unknown);
    }
    const bool floor = asked.solver.is_floor();
    const std::string lead = floor ? "Floor, not a guarantee: " : "";
    if (answer.required) {
        return lead + (floor ? "at least " : "") +
               (asked.samples ? asked.tasks_text(*answer.required) : asked.samples_text(*answer.required));
    }
    if (asked.unknown == "epsilon") {
        return lead + (floor ? "epsilon >= " : "epsilon = ") +
               rounded_text(*answer.value, floor ? toward::down : toward::up, 6);
    }
    const double delta = exp(kb::detail::enclosure(*answer.value)).upper();
    return "ln delta = " + rounded_text(*answer.value, toward::up, 8) +
           (*answer.value > -600 ? ", so delta = " + rounded_text(std::min(delta, 1.0), toward::up) : "");
}

/// What to change when there is no answer.
std::string advice(const question& asked) {
    const double target = asked.epsilon.value_or(0.5);
    const std::string lead =
        "For epsilon = " + to_text(target) + " at delta = " + asked.solver.problem.delta.to_string() + ", ";
    const auto samples_for = [&](kb::count tasks) {
        return asked.solver.answer(kb::samples_query{tasks, target}).required;
    };
    const auto tasks_for = [&](kb::count samples) {
        return asked.solver.answer(kb::tasks_query{samples, target}).required;
    };
    const kb::count plenty = 1e30;
    if (const auto samples = asked.tasks ? samples_for(*asked.tasks) : std::nullopt) {
        return lead + "use " + asked.samples_text(*samples) + ".";
    }
    if (const auto tasks = asked.samples ? tasks_for(*asked.samples) : std::nullopt) {
        return lead + "use " + asked.tasks_text(*tasks) + ".";
    }
    const auto samples = samples_for(asked.solver.about().scope == kb::scope::single_task ? 1 : plenty);
    const auto tasks = tasks_for(plenty);
    if (!samples || !tasks) {
        return "No count up to 1e30 is enough: widen the margin, or raise epsilon or delta.";
    }
    const std::string more_samples = asked.samples_text(*samples);
    const std::string more_tasks = asked.tasks_text(*tasks);
    if (asked.tasks && asked.samples) {
        return lead + "it takes at least " + more_samples + " and at least " + more_tasks + ".";
    }
    return lead + "it takes at least " + (asked.tasks ? more_tasks : more_samples) + ".";
}

void print_parts(std::ostream& out, const kb::explanation& parts) {
    if (!parts.result.empty()) {
        out << "Result " << parts.result << " won";
        for (const kb::term& parameter : parts.parameters) {
            out << ", " << parameter.name << " = " << to_text(parameter.value, std::chars_format::general, 6);
        }
        out << ".\n";
    }
    std::vector<kb::detail::text_row> lines;
    for (const kb::term& term : parts.terms) {
        lines.push_back({"  " + std::string(term.name), to_text(term.value, std::chars_format::general, 4),
                         &term == parts.dominant() ? "(largest)" : ""});
    }
    if (!lines.empty()) {
        out << "Terms of " << parts.total << (parts.logarithms ? ", as logarithms:\n" : ":\n");
        kb::detail::print_table(out, "lll", lines);
    }
}

void print_meaning(std::ostream& out, const question& asked) {
    const kb::description& about = asked.solver.about();
    const kb::problem& problem = asked.solver.problem;
    out << "\nGiven:" << (asked.tasks ? " " + asked.tasks_text(*asked.tasks) + "." : "")
        << (asked.samples ? " " + asked.samples_text(*asked.samples) + "." : "")
        << (asked.epsilon ? " Epsilon " + to_text(*asked.epsilon) + "." : "")
        << (problem.sharing == kb::sharing::apart ? " A kernel for each task." : "") << '\n'
        << kb::detail::describe(problem) << '\n';
    if (asked.solver.is_floor()) {
        out << "At delta = " << problem.delta.to_string() << ", on one side or two, " << about.claim << ".\n";
    } else if (asked.answer.status == kb::status::ok) {
        out << kb::detail::guarantee_text(asked.unknown == "delta" ? "delta" : problem.delta.to_string(),
                                          about.scope, about.claim);
        if (about.sides == kb::sides_from_problem && asked.sides() == 2) {
            out << "  " << kb::detail::second_side << '\n';
        }
    }
    out << about.name << " (" << kb::detail::origin_text(about.origin) << ", "
        << kb::detail::sides_text(asked.sides()) << "): " << about.source << ".\nAssumes: " << about.assumes
        << ".\n";
    if (about.origin == kb::origin::derived_here) {
        out << kb::detail::not_peer_reviewed << '\n';
    } else if (problem.log_base == kb::log_base::e && about.scope != kb::scope::single_task) {
        out << kb::detail::base_e_warning << '\n';
    }
}

json terms_json(const std::vector<kb::term>& terms) {
    json object = json::object();
    for (const kb::term& term : terms) {
        object[std::string(term.name)] = term.value;
    }
    return object;
}

json answer_json(const question& asked, const kb::explanation& parts) {
    const bool vacuous = asked.answer.status == kb::status::vacuous;
    json document{{"status", status_name(asked.answer.status)}};
    if (asked.unknown == "delta") {
        document["log_delta"] = asked.answer.value.value_or(0);
    } else {
        document[asked.unknown] = vacuous ? json(1.0) : cell_json(asked.answer);
    }
    if (asked.answer.limit) {
        document["limit"] = *asked.answer.limit;
    }
    document.update(about_json(asked.solver.about(), asked.sides(), asked.solver.is_floor()));
    if (!parts.result.empty()) {
        document["result"] = parts.result;
        document["parameters"] = terms_json(parts.parameters);
    }
    if (!parts.terms.empty()) {
        document["terms_of"] = parts.total;
        document[parts.logarithms ? "log_terms" : "terms"] = terms_json(parts.terms);
    }
    return document;
}

void ask(const invocation& call, question asked, const kb::any_query& query) {
    asked.answer = asked.solver.answer(query);
    asked.sizes = call.given.text("--sizes", "");
    if (asked.answer.status == kb::status::not_applicable) {
        kb::detail::reject_problem(asked.solver.about().name, asked.solver.problem, asked.answer.reason);
    }
    if (asked.answer.status == kb::status::past_limit) {
        kb::detail::reject_past_limit(asked.unknown);
    }
    const kb::explanation parts = asked.parts();
    if (call.given.has("--json")) {
        print(call.out, answer_json(asked, parts));
        return;
    }
    call.out << headline(asked) << '\n';
    if (asked.answer.status != kb::status::ok) {
        call.out << advice(asked) << '\n';
    }
    if (const std::string_view name = asked.solver.about().name; name == "multitask" || name == "lifelong") {
        call.out << "The published constants are loose: --bound sharp-" << name
                 << " gives the same guarantee for less.\n";
    }
    print_meaning(call.out, asked);
    print_parts(call.out, parts);
}

kb::solver chosen_solver(const arguments& given) {
    return solver_for(given, given.text("--bound", default_bound));
}

kb::count samples_of(const arguments& given) {
    const std::string bound = given.text("--bound", "");
    const bool needless = bound == "environment" || bound == "floor-lifelong" || bound == "sharp-unequal";
    return given.whole("--samples", needless ? "1" : nullptr);
}

} // namespace

void epsilon_command(const invocation& call) {
    const kb::epsilon_query query{call.given.whole("--tasks", "1"), samples_of(call.given)};
    ask(call, {chosen_solver(call.given), "epsilon", query.tasks, query.samples}, query);
}

void delta_command(const invocation& call) {
    const kb::delta_query query{call.given.whole("--tasks", "1"), samples_of(call.given),
                                call.given.real("--epsilon")};
    ask(call, {chosen_solver(call.given), "delta", query.tasks, query.samples, double{query.epsilon}}, query);
}

void samples_command(const invocation& call) {
    const kb::samples_query query{call.given.whole("--tasks", "1"), call.given.real("--epsilon")};
    ask(call, {chosen_solver(call.given), "samples", query.tasks, {}, double{query.epsilon}}, query);
}

void tasks_command(const invocation& call) {
    const kb::tasks_query query{samples_of(call.given), call.given.real("--epsilon")};
    ask(call, {chosen_solver(call.given), "tasks", {}, query.samples, double{query.epsilon}}, query);
}

} // namespace calculator
