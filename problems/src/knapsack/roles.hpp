// What the columns of a knapsack file may hold, and the headings that say so.
#pragma once

#include <backtrack/problems/tables/headings.hpp>

#include <array>

namespace backtrack::detail {

inline constexpr tables::Role valueRole{
    "value",
    "values val v profit profits p benefit worth utility gain points score npv return revenue wert "
    "nutzen gewinn ertrag 收益 利润 "
    "valeur valor valore profitto waarde varde wartosc hodnota deger ценность 价值 価値 가치"};

inline constexpr tables::Role weightRole{
    "weight",
    "weights wt w mass size volume kg gewicht poids peso vikt waga hmotnost agırlık вес масса 重量 "
    "重さ 体积 무게"};

inline constexpr tables::Role capacityRole{
    "capacity",
    "cap c w limit budget maxweight maximumweight weightlimit maxcapacity "
    "knapsackcapacity kapazitat capacite capacidad 容量"};

/// A cost is the value beside a weight, and the weight beside a value.
inline constexpr std::array<tables::Role, 5> itemRoles{
    {valueRole,
     weightRole,
     {"cost",
      "costs price prices kosten preis prix cout precio costo цена стоимость 价格 成本 费用 "
      "aufwand"},
     {"quantity", "qty count copies pieces stock available anzahl menge quantite cantidad 数量"},
     {"name",
      "item items object thing label id description gegenstand objet nom nombre 名称 物品 project "
      "projekt 项目"}}};

}  // namespace backtrack::detail
