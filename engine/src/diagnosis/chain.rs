//! Follows who waits on whom to the head of the chain.

/// What a chain of waiting agents ends in, by indices in the frame.
pub(super) enum ChainEnd<'a, T> {
    /// An agent that waits on nobody who is held up too.
    Head(usize),
    Circle(&'a [usize]),
    /// A chain that has been settled so.
    Known(T),
}

#[derive(Clone, Copy)]
enum ChainVisit<T> {
    /// With the agent that it waits on.
    Unvisited(Option<u32>),
    /// The agent is on the chain being followed, at this depth.
    OnChain(u32),
    Resolved(T),
}

/// Works out a `T` for each chain of one frame, visiting each agent at most once.
pub(super) struct Chains<T> {
    visits: Vec<ChainVisit<T>>,
    chain: Vec<usize>,
}

impl<T: Copy> Chains<T> {
    pub fn new() -> Self {
        Self { visits: Vec::new(), chain: Vec::new() }
    }

    /// Takes every link at once: looking them up while following a chain would stall on memory.
    pub fn start(&mut self, links: impl Iterator<Item = Option<u32>>) {
        self.visits.clear();
        self.visits.extend(links.map(ChainVisit::Unvisited));
    }

    /// Follows an agent's chain, which must then be settled.
    #[inline]
    pub fn follow(&mut self, mut index: usize) -> ChainEnd<'_, T> {
        loop {
            let link = match self.visits[index] {
                ChainVisit::Resolved(verdict) => return ChainEnd::Known(verdict),
                ChainVisit::OnChain(depth) => {
                    return ChainEnd::Circle(&self.chain[depth as usize..]);
                }
                ChainVisit::Unvisited(link) => link,
            };
            self.visits[index] = ChainVisit::OnChain(self.chain.len() as u32);
            self.chain.push(index);
            let Some(next) = link else { return ChainEnd::Head(index) };
            index = next as usize;
        }
    }

    /// Hands a verdict from the end of that chain back to its start. Each agent may change it.
    #[inline]
    pub fn settle(&mut self, mut verdict: T, hand_back: impl Fn(usize, T) -> T) -> T {
        for index in self.chain.drain(..).rev() {
            verdict = hand_back(index, verdict);
            self.visits[index] = ChainVisit::Resolved(verdict);
        }
        verdict
    }
}
