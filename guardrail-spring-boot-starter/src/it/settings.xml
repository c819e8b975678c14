<?xml version="1.0" encoding="UTF-8"?>
<!-- The scratch repository is filled from the usual local one first, so a clean build does not download it all again. -->
<settings>
	<profiles>
		<profile>
			<id>local-first</id>
			<activation>
				<activeByDefault>true</activeByDefault>
			</activation>
			<repositories>
				<repository>
					<id>local.central</id>
					<url>@localRepositoryUrl@</url>
					<releases>
						<checksumPolicy>ignore</checksumPolicy>
					</releases>
					<!-- The starter must be the one of this build, never one that was installed earlier. -->
					<snapshots>
						<enabled>false</enabled>
					</snapshots>
				</repository>
			</repositories>
			<pluginRepositories>
				<pluginRepository>
					<id>local.central</id>
					<url>@localRepositoryUrl@</url>
					<releases>
						<checksumPolicy>ignore</checksumPolicy>
					</releases>
				</pluginRepository>
			</pluginRepositories>
		</profile>
	</profiles>
</settings>
