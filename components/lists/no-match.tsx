import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";

export function NoMatch({ noun, onClear }: { noun: string; onClear: () => void }): ReactElement {
  return (
    <Empty icon={SearchX} title={`No ${noun} matches`} action={<Button onClick={onClear}>Clear the filters</Button>}>
      Try fewer words, or fewer filters.
    </Empty>
  );
}
