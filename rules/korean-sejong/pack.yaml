# The Sejong treebank as the strictly head-final dependencies that Korean parsers are trained on.
# The columns and labels are those of KLUE: LEMMA has the morphemes and XPOS their tags.
name: korean-sejong
format: 2
description: Sejong treebank to head-final dependencies with the labels of KLUE

function-separator: _
# A leaf has a phrase's label, so the two lists are nearly the same.
tags: [AP, DP, IP, L, NP, Q, R, S, U, VNP, VP, W, X, Y, Z]
phrases: [AP, DP, IP, L, NP, Q, R, S, U, VNP, VP, W, X, Y, Z]
functions: [AJT, CMP, CNJ, INT, MOD, OBJ, PRN, SBJ]
relations: [AP, AP_AJT, AP_CMP, AP_MOD, AP_SBJ, DP, IP, L, R,
            NP, NP_AJT, NP_CMP, NP_CNJ, NP_MOD, NP_OBJ, NP_SBJ,
            VNP, VNP_AJT, VNP_CMP, VNP_CNJ, VNP_MOD, VNP_OBJ, VNP_SBJ,
            VP, VP_AJT, VP_CMP, VP_CNJ, VP_MOD, VP_OBJ, VP_SBJ,
            X, X_AJT, X_CMP, X_CNJ, X_MOD, X_OBJ, X_SBJ]
label-root: yes  # the root is labelled as any other word is
default-relation: X

groups:
  predicate: [VP, S, Q, U, W, Y, Z]  # Q to Z stand for quotations that have trees of their own
  loose: [X, L, R]                   # a particle, an ending or a symbol that stands by itself
