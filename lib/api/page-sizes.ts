// Apart from the contract, whose schemas pages do not load.
export const PREVIEW_PAGE_SIZE = 100;
