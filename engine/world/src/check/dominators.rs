//! Lengauer and Tarjan's dominators. The simpler iterative method, which petgraph has, takes
//! quadratic time on a ring of two-way portals.

use super::network::{Graph, Node};

/// Each node that a root reaches, but for the root, with its immediate dominator: the last node that
/// every path to it passes. A node comes after its dominator.
pub(super) fn immediate_dominators(graph: &Graph, root: Node) -> Vec<[Node; 2]> {
    let Preorder { nodes, numbers, parents } = Preorder::of(graph, root);
    let predecessors = graph.reversed();
    let mut forest = Forest::new(nodes.len());
    let mut dominators = vec![0; nodes.len()];
    let mut waiting = vec![Vec::new(); nodes.len()];
    for number in (1..nodes.len()).rev() {
        for before in
            predecessors.successors(nodes[number]).iter().filter_map(|&node| numbers[node])
        {
            let best = forest.best_above(before);
            forest.semidominators[number] =
                forest.semidominators[number].min(forest.semidominators[best]);
        }
        waiting[forest.semidominators[number]].push(number);
        let parent = parents[number];
        forest.ancestors[number] = Some(parent);
        for below in std::mem::take(&mut waiting[parent]) {
            let best = forest.best_above(below);
            let is_bypassed = forest.semidominators[best] < forest.semidominators[below];
            dominators[below] = if is_bypassed { best } else { parent };
        }
    }
    for number in 1..nodes.len() {
        if dominators[number] != forest.semidominators[number] {
            dominators[number] = dominators[dominators[number]];
        }
    }
    (1..nodes.len()).map(|number| [nodes[number], nodes[dominators[number]]]).collect()
}

/// Nodes as a depth-first search numbers them. All else here goes by those numbers.
struct Preorder {
    nodes: Vec<Node>,
    numbers: Vec<Option<usize>>,
    parents: Vec<usize>,
}

impl Preorder {
    fn of(graph: &Graph, root: Node) -> Self {
        let numbers = vec![None; graph.node_count()];
        let mut order = Self { nodes: Vec::new(), numbers, parents: Vec::new() };
        let mut stack = vec![(root, 0)];
        while let Some((node, parent)) = stack.pop() {
            if order.numbers[node].is_none() {
                let number = order.nodes.len();
                order.numbers[node] = Some(number);
                order.nodes.push(node);
                order.parents.push(parent);
                stack.extend(graph.successors(node).iter().map(|&next| (next, number)));
            }
        }
        order
    }
}

/// The part of the search tree that has been dealt with, with its paths compressed.
struct Forest {
    semidominators: Vec<usize>,
    ancestors: Vec<Option<usize>>,
    /// Between each node and its ancestor, the one with the least semidominator.
    best: Vec<usize>,
}

impl Forest {
    fn new(count: usize) -> Self {
        let own = || (0..count).collect();
        Self { semidominators: own(), ancestors: vec![None; count], best: own() }
    }

    /// The node with the least semidominator from this one up to, but without, its tree's root.
    fn best_above(&mut self, node: usize) -> usize {
        let upwards = std::iter::successors(Some(node), |&node| self.ancestors[node]);
        let path: Vec<_> = upwards.take_while(|&node| self.ancestors[node].is_some()).collect();
        for pair in path.windows(2).rev() {
            let (lower, upper) = (pair[0], pair[1]);
            if self.semidominators[self.best[upper]] < self.semidominators[self.best[lower]] {
                self.best[lower] = self.best[upper];
            }
            self.ancestors[lower] = self.ancestors[upper];
        }
        self.best[node]
    }
}
