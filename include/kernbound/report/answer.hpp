/// The answer to one question, with what it promises and what it assumes.
#pragma once

#include <kernbound/questions/question.hpp>
#include <kernbound/report/bound_fields.hpp>

namespace kernbound {
namespace detail {

inline std::string samples_text(const solved_question& asked, count number) {
    return asked.solver.task_sizes().empty() ? counted(number, "sample") + " per task"
                                             : grouped(number) + " times the given sizes";
}

inline std::string tasks_text(const solved_question& asked, count number) {
    const std::string& sizes = asked.solver.task_sizes();
    return sizes.empty() ? counted(number, "task") : counted(number, "set") + " of tasks with sizes " + sizes;
}

inline std::string headline(const solved_question& asked, const cell& answer) {
    const std::string unknown(to_string(asked.unknown));
    if (answer.status == status::vacuous) {
        return "Vacuous: " + unknown + " reaches 1, so this bound says nothing here.";
    }
    if (answer.status == status::unreachable) {
        return "Unreachable: " + limit_text(*answer.limit, unknown);
    }
    const bool floor = asked.solver.is_floor();
    const std::string lead = floor ? "Floor, not a guarantee: " : "";
    if (answer.required) {
        return lead + (floor ? "at least " : "") +
               (asked.samples ? tasks_text(asked, *answer.required) : samples_text(asked, *answer.required));
    }
    if (asked.unknown == quantity::epsilon) {
        return lead + (floor ? "epsilon >= " : "epsilon = ") +
               rounded_text(*answer.value, floor ? toward::down : toward::up, 6);
    }
    const double delta = exp(enclosure(*answer.value)).upper();
    return "ln delta = " + text_up(*answer.value, 8) +
           (*answer.value > -600 ? ", so delta = " + text_up(std::min(delta, 1.0)) : "");
}

/// What to change when there is no answer.
inline std::string advice(const solved_question& asked) {
    const double target = asked.epsilon.value_or(0.5);
    const std::string lead =
        "For epsilon = " + to_text(target) + " at delta = " + asked.solver.problem.delta.to_string() + ", ";
    const auto samples_for = [&](count tasks) {
        return asked.solver.answer(samples_query{tasks, target}).required;
    };
    const auto tasks_for = [&](count samples) {
        return asked.solver.answer(tasks_query{samples, target}).required;
    };
    const count plenty = 1e30;
    if (const auto samples = asked.tasks ? samples_for(*asked.tasks) : std::nullopt) {
        return joined({lead, "use ", samples_text(asked, *samples), "."});
    }
    if (const auto tasks = asked.samples ? tasks_for(*asked.samples) : std::nullopt) {
        return joined({lead, "use ", tasks_text(asked, *tasks), "."});
    }
    const auto samples = samples_for(asked.solver.about().scope == scope::single_task ? 1 : plenty);
    const auto tasks = tasks_for(plenty);
    if (!samples || !tasks) {
        return joined({"No count up to 1e30 is enough: ",
                       asked.solver.about().needs.training_error ? "draw more models, lower the complexity"
                                                                 : "widen the margin",
                       ", or raise epsilon or delta."});
    }
    return joined({lead, "it takes at least ", asked.samples ? samples_text(asked, *samples) : "",
                   asked.tasks && asked.samples ? " and at least " : "",
                   asked.tasks ? tasks_text(asked, *tasks) : "", "."});
}

inline std::string training_text(const explanation& parts) {
    return parts.training.empty() ? "" : parts.training + '\n';
}

inline std::string parts_text(const explanation& parts) {
    std::string chosen;
    for (const term& parameter : parts.parameters) {
        chosen += joined({", ", parameter.name, " = ", brief(parameter.value, 6)});
    }
    std::vector<text_row> lines;
    for (const term& each : parts.terms) {
        lines.push_back(
            {joined({"  ", each.name}), brief(each.value, 4), &each == parts.dominant() ? "(largest)" : ""});
    }
    return joined({parts.result.empty() ? "" : joined({"Result ", parts.result, " won", chosen, ".\n"}),
                   lines.empty()
                       ? ""
                       : joined({"Terms of ", parts.total, parts.logarithms ? ", as logarithms:\n" : ":\n"}),
                   text_of({"lll", lines})});
}

inline std::string given_text(const solved_question& asked) {
    return joined({"Given:", asked.tasks ? " " + tasks_text(asked, *asked.tasks) + "." : "",
                   asked.samples ? " " + samples_text(asked, *asked.samples) + "." : "",
                   asked.epsilon ? " Epsilon " + to_text(*asked.epsilon) + "." : "",
                   asked.solver.problem.sharing == sharing::apart ? " Tasks learnt apart.\n" : "\n"});
}

/// With other bounds that may suit the question better.
inline remarks remarks_on(const solved_question& asked) {
    remarks said = remarks_on(asked.solver.problem);
    const description& about = asked.solver.about();
    if (!about.sharper.empty()) {
        said.note("sharper-bound",
                  {"The published constants are loose: ", input_name{"bound", about.sharper},
                   " gives the same guarantee for less",
                   !asked.sharper                        ? "."
                   : asked.sharper->status == status::ok ? ": " + headline(asked, *asked.sharper) + "."
                                                         : ", but has no answer here either."});
    }
    if (asked.unknown == quantity::tasks && about.scope != scope::lifelong) {
        said.note("given-tasks-only",
                  {"This bound is about the given tasks alone. For how many it takes until "
                   "what they share serves a new task, use ",
                   lifelong_bound_for(about), "."});
    }
    return said;
}

inline record term_fields(const std::vector<term>& terms) {
    record fields;
    for (const term& each : terms) {
        fields.push_back({std::string(each.name), each.value});
    }
    return fields;
}

inline record explanation_fields(const explanation& parts) {
    return record_of(
        {{"result", parts.result, !parts.result.empty()},
         {"parameters", term_fields(parts.parameters), !parts.result.empty()},
         {"terms_of", parts.total, !parts.terms.empty()},
         {parts.logarithms ? "log_terms" : "terms", term_fields(parts.terms), !parts.terms.empty()},
         {"training", parts.training, !parts.training.empty()}});
}

} // namespace detail

inline report report_of(const explanation& parts) {
    const std::string lead =
        parts.terms.empty() ? "This bound does not give its terms.\n"
                            : "The largest term is: " + detail::printable(parts.dominant()->name) + ".\n";
    return detail::make_report({lead, detail::training_text(parts), detail::parts_text(parts)},
                               {detail::explanation_fields(parts)});
}

inline report report_of(const solved_question& asked, spelling spelt = as_in_code) {
    using namespace detail;
    const cell& answer = asked.answer;
    const description& about = asked.solver.about();
    const bool of_delta = asked.unknown == quantity::delta;
    const std::string_view unknown = of_delta ? "log_delta" : to_string(asked.unknown);
    const cell other = asked.sharper.value_or(cell());
    const record sharper =
        record_of({{"bound", about.sharper}, {"status", other.status}, {unknown, cell_value(other)}});
    const spelt_remarks said(remarks_on(asked), spelt);
    const std::string delta = of_delta ? "delta" : asked.solver.problem.delta.to_string();
    const explanation parts = asked.explain();
    const std::string meaning =
        answer.status == status::ok
            ? joined({"\n", describe(asked.solver.problem), promise_text(asked.solver, delta),
                      assumed_by(asked.solver), training_text(parts)})
            : "";
    return make_report({said.warnings, headline(asked, answer), "\n",
                        answer.status != status::ok ? advice(asked) + '\n' : "", said.notes, meaning},
                       {{"status", answer.status},
                        {unknown, of_delta                           ? answer.value.value_or(0)
                                  : answer.status == status::vacuous ? 1.0
                                                                     : cell_value(answer)},
                        {"limit", answer.limit, answer.limit.has_value()},
                        about_fields(about, sides_used(about, asked.solver.problem), asked.solver.is_floor()),
                        explanation_fields(parts),
                        said.fields,
                        {"sharper", sharper, asked.sharper.has_value()}},
                       {},
                       {given_text(asked), meaning.empty() ? describe(asked.solver.problem) : "",
                        statement_text(asked.solver, delta), parts_text(parts)});
}

} // namespace kernbound
