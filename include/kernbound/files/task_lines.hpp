/// Tables with a line for each task: the tasks' names, and no task twice.
#pragma once

#include <kernbound/files/split_and_repeat_check.hpp>
#include <kernbound/files/summary_lines.hpp>

namespace kernbound::detail {

inline void claim_tasks(column_roles& roles, column& tasks) {
    roles.claim(tasks, "task task_id");
    roles.claim(tasks, "site subject participant site_id subject_id participant_id");
    roles.claim(tasks, "episode episode_id");
    roles.claim(tasks, "tasks task_name hospital school center centre client user dataset");
}

/// NA may be North America.
inline std::string_view task_name(const column& tasks) {
    return tasks.cell().text == "NA" ? "NA" : tasks.text();
}

/// Words or whole numbers may, under a heading that is no measure and no setting.
inline bool may_name_tasks(const heading& named, std::optional<double> first_number) {
    return !named.measure() && !named.of_training && !has_word(named.words, "shot shots way ways") &&
           (!first_number || *first_number == std::floor(*first_number));
}

/// Names each line by the tasks' column, or else by the first, or else by its number. `read_rest` reads the
/// line's other cells, and returns its number of samples.
std::vector<task_line> read_task_lines(column_roles& roles, column tasks, const auto& read_rest) {
    roles.claim(tasks, "person speaker patient patient_id");
    roles.claim(tasks, "recording recording_id");
    roles.claim(tasks, "id");
    data_table& table = roles.table;
    table.go_to_first_row();
    split_and_repeat_check watch(roles, tasks.positions);

    const heading& first = roles.headings[0];
    const bool is_spare = !tasks && !roles.has_role[0] && roles.headings.size() > 1;
    const bool of_models =
        is_spare && first.is("model method algorithm classifier checkpoint epoch step iteration");
    const std::optional<double> first_number = is_spare ? value_in(table.cell(0).text) : std::nullopt;
    if (is_spare && may_name_tasks(first, first_number)) {
        tasks.positions = {0};
    }
    std::vector<task_line> lines;
    vocabulary names;
    do {
        const std::string name(tasks ? task_name(tasks) : std::to_string(lines.size() + 1));
        tasks.check_utf8(name);
        if (names(name) != lines.size() || (of_models && !lines.empty())) {
            table.refuse_row("repeated-runs",
                             {of_models ? roles.at(0).name() + " speaks of models"
                                        : "the task " + in_quotes(name) + " is there twice",
                              ". Folds, seeds and other models of one task are not new tasks: keep one line "
                              "for it, or name the tasks' column with ",
                              input_name{"task_column"}});
        }
        // Mere numbers may count runs, so they do not excuse a varying seed.
        watch.read(tasks && !first_number ? lines.size() : 0);
        lines.push_back({name, table.line(), read_rest()});
    } while (table.next_row());
    watch.finish();
    return lines;
}

} // namespace kernbound::detail
