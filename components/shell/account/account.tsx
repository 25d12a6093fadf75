"use client";

import type { ReactElement } from "react";
import { RoleBadges } from "@/components/shell/roles-field";
import { useStaff } from "@/components/shell/staff";
import { Properties, Property } from "@/components/ui/inspector";
import { Box, PageBody, PageHeader, Section } from "@/components/ui/page";
import { useZone } from "@/components/ui/zone";
import { ApiTokens } from "./api-tokens";
import { Sessions } from "./sessions";
import { SignInMethods } from "./sign-in-methods";

export function Account(): ReactElement {
  const { name, email, roles } = useStaff();
  const zone = useZone();
  return (
    <>
      <PageHeader title="Account" />
      <PageBody className="max-w-3xl">
        <Section title="Profile" description="An admin can change your name, email address and roles.">
          <Box className="p-4">
            <Properties>
              <Property label="Name">{name}</Property>
              <Property label="Email">{email}</Property>
              <Property label="Roles">
                <RoleBadges roles={roles} />
              </Property>
              <Property label="Time zone">{zone}, from this browser</Property>
            </Properties>
          </Box>
        </Section>
        <SignInMethods />
        <Sessions />
        <ApiTokens />
      </PageBody>
    </>
  );
}
