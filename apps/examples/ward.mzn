enum Nurse = {Ida, Bo, Cy, Di};
enum Day = {Mon, Tue, Wed, Thu, Fri};
enum Shift = {Off, Early, Night};
array[Nurse, Day] of var Shift: duty;
int: nights = 1;  % the most that one nurse takes

constraint :: "two work early" forall(d in Day)(count(duty[.., d], Early) = 2);
constraint :: "one works at night" forall(d in Day)(count(duty[.., d], Night) = 1);
constraint forall(n in Nurse)(count(duty[n, ..], Night) <= nights);
constraint forall(n in Nurse, d in Mon..Thu)(duty[n, d] = Night -> duty[n, enum_next(Day, d)] != Early);

solve satisfy;
output ["\(n): \(duty[n, ..])\n" | n in Nurse];
