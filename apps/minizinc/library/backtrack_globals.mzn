% The globals that the kernel has. MiniZinc's own library decomposes the others.

predicate backtrack_all_different(array[int] of var int: x);
predicate backtrack_table(array[int] of var int: x, array[int] of int: rows);
predicate backtrack_regular(array[int] of var int: x, int: states, int: symbols,
                            array[int] of int: next, int: start, set of int: accepting);
predicate backtrack_circuit(array[int] of var int: next, int: first);
predicate backtrack_inverse(array[int] of var int: f, array[int] of var int: g,
                            int: first_of_f, int: first_of_g);
predicate backtrack_lex(array[int] of var int: x, array[int] of var int: y, bool: strictly);
predicate backtrack_cardinality(array[int] of var int: x, array[int] of int: values,
                                array[int] of var int: counts);
predicate backtrack_no_overlap(array[int] of var int: starts, array[int] of var int: durations);
predicate backtrack_cumulative(array[int] of var int: starts, array[int] of var int: durations,
                               array[int] of var int: demands, var int: capacity);

% The kernel refuses a larger number. A model may well use one to say "no limit" or "never".
function int: backtrack_largest() = 4000000000000000000;

test backtrack_fits(int: number) = abs(number) <= backtrack_largest();
test backtrack_is_number(var int: x) = if is_fixed(x) then backtrack_fits(fix(x)) else false endif;

function int: backtrack_first(array[int] of var int: x) =
  if length(x) = 0 then 1 else min(index_set(x)) endif;

predicate fzn_all_different_int(array[int] of var int: x) = backtrack_all_different(x);

% Without the rows that hold a number which is too large both for the kernel and for its variable.
function array[int] of int: backtrack_rows(array[int] of var int: x, array[int, int] of int: t) =
  let {
    array[int] of var int: columns = array1d(index_set_2of2(t), x)
  } in [t[i, j] | i in index_set_1of2(t) where forall(k in index_set_2of2(t))(
                    backtrack_fits(t[i, k]) \/ t[i, k] in dom(columns[k])),
                  j in index_set_2of2(t)];

predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
  if length(x) = 0 then card(index_set_1of2(t)) > 0
  elseif length(t) = 0 \/ (backtrack_fits(min(t)) /\ backtrack_fits(max(t)))
  then backtrack_table(x, array1d(t))
  else backtrack_table(x, backtrack_rows(x, t)) endif;

predicate fzn_table_bool(array[int] of var bool: x, array[int, int] of bool: t) =
  fzn_table_int(x, t);

predicate fzn_regular(array[int] of var int: x, int: Q, int: S, array[int, int] of int: d,
                      int: q0, set of int: F) =
  backtrack_regular(x, Q, S, array1d(d), q0, F);

predicate fzn_circuit(array[int] of var int: x) = backtrack_circuit(x, backtrack_first(x));

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  backtrack_inverse(f, invf, backtrack_first(f), backtrack_first(invf));

predicate fzn_lex_less_int(array[int] of var int: x, array[int] of var int: y) =
  backtrack_lex(x, y, true);

predicate fzn_lex_lesseq_int(array[int] of var int: x, array[int] of var int: y) =
  backtrack_lex(x, y, false);

predicate fzn_lex_less_bool(array[int] of var bool: x, array[int] of var bool: y) =
  backtrack_lex(x, y, true);

predicate fzn_lex_lesseq_bool(array[int] of var bool: x, array[int] of var bool: y) =
  backtrack_lex(x, y, false);

predicate fzn_count_eq(array[int] of var int: x, var int: y, var int: c) =
  if backtrack_is_number(y) then backtrack_cardinality(x, [fix(y)], [c])
  else c = sum(item in x)(item = y) endif;

predicate fzn_global_cardinality(array[int] of var int: x, array[int] of int: cover,
                                 array[int] of var int: counts) =
  backtrack_cardinality(x, cover, counts);

predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of int: lbound, array[int] of int: ubound) =
  backtrack_cardinality(x, cover, [
    let { var max(lbound[i], -backtrack_largest())..min(ubound[i], backtrack_largest()): c } in c
    | i in index_set(cover)]);

predicate fzn_disjunctive(array[int] of var int: s, array[int] of var int: d) =
  backtrack_no_overlap(s, d);

% Here a task that takes no time must still not lie inside another.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  backtrack_no_overlap(s, d) /\
  forall(i, j in index_set(s) where i != j /\ lb(d[i]) <= 0)(
    s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]);

predicate fzn_cumulative(array[int] of var int: s, array[int] of var int: d,
                         array[int] of var int: r, var int: b) =
  if has_bounds(b) /\ lb(b) > backtrack_largest() /\ forall(demand in r)(has_bounds(demand))
  then backtrack_cumulative(s, d, r, min(lb(b), sum(demand in r)(ub(demand))))
  else backtrack_cumulative(s, d, r, b) endif;

% Seen from either side, rectangles that do not overlap are tasks that share the height of the box.
predicate backtrack_side_view(array[int] of var int: x, array[int] of var int: y,
                              array[int] of var int: dx, array[int] of var int: dy) =
  if length(x) > 0 /\ forall(i in index_set(x))(
       has_bounds(y[i]) /\ has_bounds(dy[i]) /\ lb(dx[i]) >= 0 /\ lb(dy[i]) >= 0)
  then let {
    int: height = max(i in index_set(x))(ub(y[i]) + ub(dy[i])) - lb_array(y)
  } in if backtrack_fits(height) then backtrack_cumulative(x, dx, dy, height) else true endif
  else true endif;

predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  backtrack_side_view(x, y, dx, dy) /\ backtrack_side_view(y, x, dy, dx) /\
  forall(i, j in index_set(x) where i < j)(
    exists([x[i] + dx[i] <= x[j], x[j] + dx[j] <= x[i], y[i] + dy[i] <= y[j], y[j] + dy[j] <= y[i]]));
