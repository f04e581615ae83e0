/// The answer to one question, with what it promises and what it assumes.
#pragma once

#include <kernbound/questions/question.hpp>
#include <kernbound/report/report.hpp>

namespace kernbound {
namespace detail {

inline std::string samples_text(const answered& asked, count number) {
    return asked.solver.task_sizes().empty() ? counted(number, "sample") + " per task"
                                             : grouped(number) + " times the given sizes";
}

inline std::string tasks_text(const answered& asked, count number) {
    const std::string& sizes = asked.solver.task_sizes();
    return sizes.empty() ? counted(number, "task") : counted(number, "set") + " of tasks with sizes " + sizes;
}

inline std::string headline(const answered& asked, const cell& answer) {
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
    return "ln delta = " + rounded_text(*answer.value, toward::up, 8) +
           (*answer.value > -600 ? ", so delta = " + rounded_text(std::min(delta, 1.0), toward::up) : "");
}

/// What to change when there is no answer.
inline std::string advice(const answered& asked) {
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
        return lead + "use " + samples_text(asked, *samples) + ".";
    }
    if (const auto tasks = asked.samples ? tasks_for(*asked.samples) : std::nullopt) {
        return lead + "use " + tasks_text(asked, *tasks) + ".";
    }
    const auto samples = samples_for(asked.solver.about().scope == scope::single_task ? 1 : plenty);
    const auto tasks = tasks_for(plenty);
    if (!samples || !tasks) {
        return "No count up to 1e30 is enough: widen the margin, or raise epsilon or delta.";
    }
    const std::string more_samples = samples_text(asked, *samples);
    const std::string more_tasks = tasks_text(asked, *tasks);
    if (asked.tasks && asked.samples) {
        return lead + "it takes at least " + more_samples + " and at least " + more_tasks + ".";
    }
    return lead + "it takes at least " + (asked.tasks ? more_tasks : more_samples) + ".";
}

inline void print_parts(std::ostream& out, const explanation& parts) {
    if (!parts.result.empty()) {
        out << "Result " << parts.result << " won";
        for (const term& parameter : parts.parameters) {
            out << ", " << parameter.name << " = " << to_text(parameter.value, std::chars_format::general, 6);
        }
        out << ".\n";
    }
    if (!parts.training.empty()) {
        out << parts.training << '\n';
    }
    std::vector<text_row> lines;
    lines.reserve(parts.terms.size());
    for (const term& each : parts.terms) {
        lines.push_back({"  " + std::string(each.name), to_text(each.value, std::chars_format::general, 4),
                         &each == parts.dominant() ? "(largest)" : ""});
    }
    if (!lines.empty()) {
        out << "Terms of " << parts.total << (parts.logarithms ? ", as logarithms:\n" : ":\n");
        print_table(out, "lll", lines);
    }
}

inline void print_meaning(std::ostream& out, const answered& asked) {
    const problem& given = asked.solver.problem;
    const description about = as_applied(asked.solver.about(), given);
    const int sides = sides_used(about, given);
    out << "\nGiven:" << (asked.tasks ? " " + tasks_text(asked, *asked.tasks) + "." : "")
        << (asked.samples ? " " + samples_text(asked, *asked.samples) + "." : "")
        << (asked.epsilon ? " Epsilon " + to_text(*asked.epsilon) + "." : "")
        << (given.sharing == sharing::apart ? " A kernel for each task." : "") << '\n'
        << describe(given) << '\n';
    if (asked.solver.is_floor()) {
        out << "At delta = " << given.delta.to_string() << ", "
            << (about.condition.empty() ? "on one side or two" : about.condition) << ", " << about.claim
            << ".\n";
    } else if (asked.answer.status == status::ok) {
        out << guarantee_text(asked.unknown == quantity::delta ? "delta" : given.delta.to_string(), about);
        if (about.sides == sides_from_problem && sides == 2) {
            out << "  " << second_side(given) << '\n';
        }
    }
    out << source_text(about, given);
}

/// Other bounds that may suit the question better.
inline std::vector<std::string> pointers(const answered& asked, spelling spelt) {
    std::vector<std::string> notes;
    const description& about = asked.solver.about();
    if (!about.sharper.empty()) {
        notes.push_back("The published constants are loose: " + spelt({"bound", about.sharper}) +
                        " gives the same guarantee for less" +
                        (!asked.sharper                        ? "."
                         : asked.sharper->status == status::ok ? ": " + headline(asked, *asked.sharper) + "."
                                                               : ", but has no answer here either."));
    }
    if (asked.unknown == quantity::tasks && about.scope != scope::lifelong) {
        notes.emplace_back(
            "This bound is about the given tasks alone. For how many it takes until the kernel "
            "serves a new task, use " +
            spelt({"bound", "sharp-lifelong"}) + " or lifelong.");
    }
    return notes;
}

inline record term_fields(const std::vector<term>& terms) {
    record fields;
    for (const term& each : terms) {
        fields.push_back({std::string(each.name), each.value});
    }
    return fields;
}

inline record explanation_fields(const explanation& parts) {
    record fields;
    if (!parts.result.empty()) {
        append(fields,
               {{"result", std::string(parts.result)}, {"parameters", term_fields(parts.parameters)}});
    }
    if (!parts.terms.empty()) {
        append(fields, {{"terms_of", std::string(parts.total)},
                        {parts.logarithms ? "log_terms" : "terms", term_fields(parts.terms)}});
    }
    if (!parts.training.empty()) {
        fields.push_back({"training", parts.training});
    }
    return fields;
}

inline std::string text_of(const answered& asked, spelling spelt) {
    std::ostringstream out;
    out << headline(asked, asked.answer) << '\n'
        << (asked.answer.status != status::ok ? advice(asked) + '\n' : "")
        << notes_text({.notes = pointers(asked, spelt)});
    print_meaning(out, asked);
    print_parts(out, asked.explain());
    return out.str();
}

} // namespace detail

inline std::ostream& operator<<(std::ostream& out, const answered& asked) {
    return out << detail::text_of(asked, as_in_code);
}

inline report report_of(const explanation& parts) {
    std::ostringstream text;
    text << (parts.dominant() != nullptr
                 ? detail::joined({"The largest term is: ", printable(parts.dominant()->name), ".\n"})
                 : "This bound does not give its terms.\n");
    detail::print_parts(text, parts);
    return detail::make_report(text.str(), detail::explanation_fields(parts));
}

inline report report_of(const answered& asked, spelling spelt = as_in_code) {
    const cell& answer = asked.answer;
    record fields{{"status", std::string(to_string(answer.status))}};
    if (asked.unknown == quantity::delta) {
        fields.push_back({"log_delta", answer.value.value_or(0)});
    } else {
        fields.push_back({std::string(to_string(asked.unknown)),
                          answer.status == status::vacuous ? 1.0 : detail::cell_value(answer)});
    }
    if (answer.limit) {
        fields.push_back({"limit", *answer.limit});
    }
    const description& about = asked.solver.about();
    detail::append(fields, detail::about_fields(about, detail::sides_used(about, asked.solver.problem),
                                                asked.solver.is_floor()));
    detail::append(fields, detail::explanation_fields(asked.explain()));
    fields.push_back({"notes", detail::pointers(asked, spelt)});
    if (asked.sharper) {
        fields.push_back(
            {"sharper",
             record{{"bound", std::string(about.sharper)},
                    {"status", std::string(to_string(asked.sharper->status))},
                    {asked.unknown == quantity::delta ? "log_delta" : std::string(to_string(asked.unknown)),
                     detail::cell_value(*asked.sharper)}}});
    }
    return detail::make_report(detail::text_of(asked, spelt), fields);
}

} // namespace kernbound
