// How the components of a game find it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Table } from "./table";

export const TableContext = createContext<Table | undefined>(undefined);
export const useTable = () => useContext(TableContext)!;
